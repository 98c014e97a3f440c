// Whole campaigns.
#include "process/program_version.h"
#include "tests/unit/fuzz/campaigns.h"

namespace assay {
namespace {

TEST_F(Campaigns, CountOutcomesAndLeaveNoLedgerIfNothingFails) {
  use_script(two_faults);
  settings.cases = {"b"};
  settings.reject_exits = {1};
  const FuzzResult result = run();
  EXPECT_EQ(counts(result), "assay: 2 1 0, replayed 0 0");
  EXPECT_EQ(std::tie(result.name, result.seed, result.ledger),
            std::tuple(std::string("one"), 5U, file.string()));
  EXPECT_THAT(result.failures, IsEmpty());
  EXPECT_THAT(result.warnings, IsEmpty());
  EXPECT_THAT(logged(), ElementsAre("b", "", "a"));
  EXPECT_EQ(read_file(root / "notes"), "Running 3 inputs\n");
  EXPECT_FALSE(fs::exists(file));
}

TEST_F(Campaigns, GroupFailuresByCauseAndKeepItWhileShrinkingAtAnyNumberOfJobs) {
  use_script(two_faults);
  settings.cases = {"aaX", "YX", "XY", "XY", "ZX", "bY"};
  settings.reject_exits = {1};
  for (const unsigned jobs : {1, 3}) {
    fs::remove(file);
    const FuzzResult result = run(false, jobs);
    EXPECT_EQ(counts(result), "assay: 1 1 6, replayed 0 0");
    EXPECT_THAT(failures(result), ElementsAre("it exited with status 3: XY > X [X] x4",
                                              "it exited with status 4: bY > Y [Y] x1"));
  }
}

TEST_F(Campaigns, TryNoCandidateTwiceButTheOneThatIsKept) {
  use_script(two_faults);
  Ledger(file).add({"bbX"});
  replay();
  EXPECT_THAT(logged(), ElementsAre("bbX", "bbX", "", "bX", "X", "a", "X"));
}

TEST_F(Campaigns, PutEachFailureOnDiskBeforeTheNextInput) {
  use_script(R"(grep -cs ^..cause ledger.jsonl >>log; [ "$1" != X ] && [ "$1" != Y ])");
  settings.cases = {"X", "Y"};
  run();
  const Words seen = logged();
  EXPECT_THAT(Words(seen.begin(), seen.begin() + 3), ElementsAre("1", "1", "2"));
  const Ledger ledger(file);
  const LedgerEntry& entry = ledger.entries().at(0);
  EXPECT_EQ(entry.shrunk, "X");
  EXPECT_EQ(entry.seed, 5U);
  EXPECT_EQ(entry.target, version_of_program(with_input_decided(settings).argv, place.directory));
  EXPECT_EQ(ledger.settings().value().argv, settings.argv);
}

TEST_F(Campaigns, RecordNoPathsThatABuildGave) {
  use_script("exit 3");
  for (std::string* target : {&settings.command, &settings.libfuzzer}) {
    fs::remove(file);
    *target = "target";
    run();
    target->clear();
    EXPECT_THAT(Ledger(file).settings().value().argv, IsEmpty());
  }
}

TEST_F(Campaigns, StartWithTheLedgerAndDoNotShrinkAgain) {
  use_script(two_faults);
  settings.reject_exits = {1};
  Ledger(file).add({"bbX", "bX", "it exited with status 3"});
  Ledger(file).add({"fixed", std::nullopt, "it exited with status 3"});
  const FuzzResult result = run();
  EXPECT_EQ(counts(result), "assay: 1 1 0, replayed 3 2");
  EXPECT_THAT(failures(result), ElementsAre("it exited with status 3: bbX > bX [bX] x1 known"));
  EXPECT_THAT(logged(), ElementsAre("bX", "bX", "bbX", "bbX", "fixed", "", "a", "bX"));
  EXPECT_EQ(read_file(root / "notes"), "Replaying 3 inputs from the ledger\nRunning 2 inputs\n");
}

TEST_F(Campaigns, ShrinkAnewIfTheShrunkFormNoLongerFails) {
  use_script(two_faults);
  Ledger(file).add({"bX", "b", "it exited with status 3"});
  EXPECT_THAT(failures(replay()), ElementsAre("it exited with status 3: bX > X [X] x1 known"));
}

TEST_F(Campaigns, ReplayWithoutTheirDictionaryAndCorpus) {
  use_script(two_faults);
  settings.dictionary = settings.corpus = "gone";
  Ledger(file).add({"b"});
  const FuzzResult result = replay();
  EXPECT_EQ(counts(result), "replay: 0 0 0, replayed 1 0");
  EXPECT_THAT(result.warnings, IsEmpty());
  EXPECT_THAT(complaint(ExitCode::bad_input, [&] { run(); }), HasSubstr("project/gone"));
}

TEST_F(Campaigns, LeaveACorrectedContractInTheLedger) {
  use_script(two_faults);
  EXPECT_EQ(run().failed, 1U);
  settings.reject_exits = {1};
  replay();
  EXPECT_THAT(Ledger(file).settings().value().reject_exits, IsEmpty());
  EXPECT_EQ(run().failed, 0U);
  EXPECT_THAT(Ledger(file).settings().value().reject_exits, ElementsAre(1));
}

TEST_F(Campaigns, ReplayOnlyTheShrunkFormOfAHangIfThereIsOne) {
  use_script(two_faults);
  Ledger ledger(file);
  ledger.add({"h1", std::nullopt, hang_cause});
  ledger.add({"other", "o", "crash"});
  replay();
  EXPECT_THAT(logged(), ElementsAre("h1", "o", "other"));
  ledger.add({"h2", "h", hang_cause});
  replay();
  EXPECT_THAT(logged(), ElementsAre("h", "o", "other"));
}

TEST_F(Campaigns, SpendFewRunsOnShrinkingAHang) {
  use_script("exec sleep 60");
  settings.timeout = 0.001;
  settings.min_length = settings.max_length = 14;
  Ledger(file).add({std::string(14, 'b')});
  EXPECT_EQ(replay().failures.at(0).shrunk, std::string(12, 'a') + "bb");
}

TEST_F(Campaigns, ShowButDoNotKeepAFailureThatDoesNotComeAgain) {
  use_script("[ -e seen ] && exit; : >seen; echo once; exit 3");
  settings.cases = {"bb"};
  EXPECT_THAT(failures(run()), ElementsAre("it exited with status 3: bb > bb [once] x1 unsteady"));
  EXPECT_FALSE(fs::exists(file));
}

TEST_F(Campaigns, WarnIfAllInputsEndAlike) {
  settings.reject_exits = {1};
  for (const auto& [script, what] :
       {std::pair("exit 0", "were accepted"), {"exit 1", "were rejected"}, {"exit 2", "failed"}}) {
    use_script(script);
    EXPECT_THAT(run().warnings, ElementsAre(testing::StartsWith(fmt::format(
                                    "all 2 inputs {}, so this campaign shows little. ", what))));
  }
}

TEST_F(Campaigns, LetLibFuzzerExploreAndShrinkWhatItFinds) {
  use_libfuzzer("");
  EXPECT_EQ(counts(run()), "libFuzzer: 9 0 0, replayed 0 0");
  use_libfuzzer("printf bX >scratch/job-0/io/artifact; exit 77");
  const FuzzResult result = run();
  EXPECT_EQ(counts(result), "libFuzzer: 8 0 1, replayed 0 0");
  EXPECT_THAT(failures(result), ElementsAre("it exited with status 3: bX > X [] x1"));
}

TEST_F(Campaigns, ShowButDoNotKeepWhatFailsOnlyInsideLibFuzzer) {
  use_libfuzzer("printf b >scratch/job-0/io/artifact; exit 77");
  EXPECT_THAT(
      failures(run()),
      ElementsAre("it exited with status 77: b > b [number_of_executed_units: 9] x1 unsteady"));
  use_libfuzzer("printf b >scratch/job-0/io/artifact; echo libFuzzer: out-of-memory; exit 71");
  const FuzzResult result = run();
  EXPECT_THAT(result.failures, IsEmpty());
  EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("libFuzzer stopped early")));
  EXPECT_FALSE(fs::exists(file));
}

TEST_F(Campaigns, StopAtTheFirstFailureAsASuite) {
  use_script(two_faults);
  settings.reject_exits = {1};
  EXPECT_EQ(first_failure(settings, place), "");
  EXPECT_THAT(logged(), ElementsAre("", "a"));
  settings.cases = {"b", "bY", "X"};
  EXPECT_EQ(first_failure(settings, place), "bY\n\nFor the input \"bY\", it exited with status 4.");
  EXPECT_THAT(logged(), ElementsAre("b", "bY", "bY"));
}

TEST_F(Campaigns, StartWithALedgerOfTheProjectsAsASuite) {
  use_script(two_faults);
  settings.ledger = "kept.jsonl";
  Ledger(place.project / "kept.jsonl").add({"bX", "b"});
  EXPECT_THAT(first_failure(settings, place), HasSubstr("For the input \"bX\""));
  EXPECT_THAT(logged(), ElementsAre("b", "bX", "bX"));
}

TEST_F(Campaigns, UseLibFuzzerAsASuite) {
  use_libfuzzer("");
  EXPECT_EQ(first_failure(settings, place), "");
  use_libfuzzer("printf b >scratch/job-0/io/artifact; exit 77");
  EXPECT_THAT(first_failure(settings, place),
              HasSubstr("For the input \"b\", it exited with status 77."));
}

} // namespace
} // namespace assay
