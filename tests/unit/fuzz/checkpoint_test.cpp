// Campaigns that go on after an interruption.
#include "tests/unit/fuzz/campaigns.h"

namespace assay {
namespace {

class Resuming : public Campaigns {
protected:
  Resuming() {
    checkpoint = root / "checkpoint";
    use_script(two_faults);
    settings.cases = {"aX", "bY"};
    settings.reject_exits = {1};
  }

  /// As a kill leaves it: these lines are whole, and the next is cut off.
  void keep_lines(const std::string& whole, std::size_t count) const {
    const auto lines = split_lines(whole);
    const auto end = static_cast<std::size_t>(lines.at(count).data() - whole.data());
    write_file(checkpoint, whole.substr(0, end + 3));
  }

  static Words summary(const FuzzResult& result) {
    Words lines = failures(result);
    lines.push_back(counts(result));
    return lines;
  }

  std::string notes_of_run() const {
    run();
    return read_file(root / "notes");
  }
};

TEST_F(Resuming, EndsAlikeFromEveryStepAndRepeatsNone) {
  Ledger(file).add({"X", std::nullopt, "it exited with status 3"});
  const std::string ledger_before = read_file(file);
  const Words expected = summary(run());
  const std::string ledger_after = read_file(file);
  const std::string whole = read_file(checkpoint);
  const Words all_runs = logged();
  std::size_t last_count = all_runs.size();
  for (std::size_t lines = 1; lines < split_lines(whole).size(); ++lines) {
    keep_lines(whole, lines);
    write_file(file, ledger_before);
    EXPECT_EQ(summary(run()), expected) << lines;
    EXPECT_EQ(read_file(file), ledger_after) << lines;
    const Words runs = logged();
    ASSERT_LE(runs.size(), last_count);
    EXPECT_TRUE(std::equal(runs.rbegin(), runs.rend(), all_runs.rbegin())) << lines;
    last_count = runs.size();
  }
  EXPECT_EQ(last_count, 1U);
}

TEST_F(Resuming, DoesNotReplayItsOwnFailures) {
  const Words expected = summary(run());
  const std::string ledger = read_file(file);
  logged();
  EXPECT_EQ(summary(run(false, 3)), expected);
  EXPECT_THAT(read_file(root / "notes"), HasSubstr("Resuming: 4 of 4 inputs are done."));
  EXPECT_THAT(logged(), IsEmpty());
  EXPECT_EQ(read_file(file), ledger);
}

TEST_F(Resuming, StartsAnewWithOtherSettingsInputsOrProgram) {
  scratch.write("project/corpus/one", "b");
  scratch.write("project/words", "b");
  write_script(root / "program", "exit 0");
  settings = {
      .argv = {"./program"}, .dictionary = "words", .corpus = "corpus", .runs = 1, .timeout = 60};
  const std::vector<std::function<void()>> changes{
      [&] { settings.seed += 1; }, [&] { settings.reject_exits = {2}; },
      [&] { scratch.write("project/corpus/one", "c"); },
      [&] { scratch.write("project/words", "c"); },
      [&] { write_script(root / "program", "true"); }};
  run();
  for (const auto& change : changes) {
    change();
    EXPECT_THAT(notes_of_run(), HasSubstr("other inputs or another program, so this starts anew"));
  }
}

TEST_F(Resuming, StartsAnewIfTheLedgerHasGainedOrLostAFailure) {
  run();
  Ledger(file).add({"cX", std::nullopt, "it exited with status 3"});
  EXPECT_THAT(notes_of_run(), HasSubstr("The ledger has changed"));
  fs::remove(file);
  EXPECT_THAT(notes_of_run(), HasSubstr("The ledger has changed"));
}

TEST_F(Resuming, StartsAnewFromADamagedOrNewerRecord) {
  const Words expected = summary(run());
  for (const std::string& text :
       {read_file(checkpoint) + "damage\n", std::string(R"({"assay_fuzz_checkpoint":2})")}) {
    write_file(checkpoint, text);
    fs::remove(file);
    EXPECT_EQ(summary(run()), expected);
    EXPECT_THAT(read_file(root / "notes"), HasSubstr("cannot be read, so this starts anew"));
  }
}

TEST_F(Resuming, GoesOnWithLibFuzzersNextRoundAndItsCorpus) {
  use_libfuzzer(R"(cd scratch/job-0/io; echo $1 $2 $(ls corpus) >>../../../log
echo $1 >corpus/new; [ $2 != -runs=5 ] || { printf bX >artifact; exit 77; })");
  settings.runs = 2'000'005;
  const Words expected = summary(run());
  EXPECT_THAT(expected, Contains("libFuzzer: 26 0 1, replayed 0 0"));
  const Words rounds = logged();
  EXPECT_THAT(rounds,
              ElementsAre("-seed=1 -runs=1000000 00000000 00000001",
                          testing::EndsWith("-runs=1000000 00000000 00000001 00000002"),
                          testing::EndsWith("-runs=5 00000000 00000001 00000002 00000003")));
  keep_lines(read_file(checkpoint), 2);
  fs::remove(file);
  EXPECT_EQ(summary(run()), expected);
  EXPECT_THAT(read_file(root / "notes"), HasSubstr("Resuming: 1 of 3 rounds are done."));
  EXPECT_THAT(logged(), ElementsAre(rounds.at(1), rounds.at(2)));
}

} // namespace
} // namespace assay
