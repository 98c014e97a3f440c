// One input at a time, and a whole run of a script that stands in for libFuzzer.
#include "fuzz/libfuzzer.h"
#include "process/program_version.h"
#include "tests/unit/fuzz/fuzzing.h"

#include <cmath>

namespace assay {
namespace {

using namespace std::string_literals;

class Targets : public Fuzzing {
protected:
  Response respond_to(const std::string& input) const {
    const FuzzSettings decided = with_input_decided(settings);
    return Target(decided, place, 3).respond_to(input);
  }
  std::string complaint_about(const std::string& input) const {
    return complaint(ExitCode::bad_input, [&] { respond_to(input); });
  }
};

TEST(WayOfInput, IsDecidedByThePlaceholder) {
  const auto decided = [](const std::vector<std::string>& argv, const std::string& way) {
    const FuzzSettings settings = with_input_decided({.argv = argv, .input = way});
    return settings.input + ": " + join(settings.argv, " ");
  };
  EXPECT_EQ(decided({"p", "a@@"}, ""), "stdin: p a@@");
  EXPECT_EQ(decided({"p", "@@", "-v"}, ""), "file: p @@ -v");
  EXPECT_EQ(decided({"p", "--in=@@"}, "argument"), "argument: p --in=@@");
  EXPECT_EQ(decided({"p"}, "file"), "file: p @@");
  EXPECT_THAT(complaint(ExitCode::bad_input, [&] { decided({"p", "@@"}, "stdin"); }),
              HasSubstr("the command holds @@, but"));
}

TEST(FuzzSettings, NeedASaneTimeOutAndAtMostOneOracle) {
  const auto about = [](const FuzzSettings& settings) {
    return complaint(ExitCode::bad_input, [&] { with_input_decided(settings); });
  };
  EXPECT_EQ(about({.valid = "a", .timeout = 0.001}), "");
  EXPECT_EQ(about({.oracle = "a", .timeout = 86'400}), "");
  EXPECT_THAT(about({.timeout = 0}), HasSubstr("time-out"));
  EXPECT_THAT(about({.timeout = std::nan("")}), HasSubstr("time-out"));
  EXPECT_THAT(about({.timeout = 86'401}), HasSubstr("time-out"));
  EXPECT_THAT(about({.valid = "a", .oracle = "b"}), HasSubstr("give one oracle"));
}

TEST_F(Targets, GetTheirInputOnStdin) {
  settings.argv = {"/bin/sh", "-c", "cat; exit 3"};
  const Response response = respond_to("a\0b"s);
  EXPECT_EQ(response.cause, "it exited with status 3");
  EXPECT_EQ(response.output, "a\0b"s);
}

TEST_F(Targets, GetTheirInputAsAnArgumentOrInAFile) {
  settings.argv = {"/bin/sh", "-c", R"(cat; echo "$0|$1"; exit 3)", "@@", "--in=@@"};
  settings.input = "argument";
  EXPECT_EQ(respond_to("$a @@").output, "$a @@|--in=$a @@\n");
  settings.input = "file";
  const std::string file = root / "scratch/job-3/io/input";
  EXPECT_EQ(respond_to("text").output, file + "|--in=" + file + "\n");
  EXPECT_EQ(read_file(file), "text");
}

TEST_F(Targets, RunInTheirFolderAndHaltOnUndefinedBehaviour) {
  const ScopedVariable options("UBSAN_OPTIONS", "mine=1");
  settings.argv = {"env"};
  Target target(settings, place, 0);
  const std::string environment = "\n" + target.run({"env"}, {}).output;
  EXPECT_THAT(environment, HasSubstr("\nUBSAN_OPTIONS=halt_on_error=1:mine=1\n"));
  EXPECT_THAT(environment, HasSubstr("\nPWD=" + root.string() + "\n"));
  EXPECT_EQ(target.run({"pwd"}, {}).output, root.string() + "\n");
}

TEST_F(Targets, NameFilesFromTheRootOfTheSources) {
  use_script(R"(echo "$1" /copy2/b.c; exit 3)");
  settings = with_input_decided(settings);
  FuzzPlace copied = place;
  copied.sources = "/copy";
  const Response response =
      Target(settings, copied, 0).respond_to("/copy/a.c:1:2: runtime error: x y");
  EXPECT_EQ(response.cause, "a.c:1:2: runtime error: x y");
  EXPECT_EQ(response.output, "a.c:1:2: runtime error: x y /copy2/b.c\n");
}

TEST_F(Targets, ThatCannotStartAreNoFinding) {
  settings.argv = {"./missing"};
  EXPECT_THAT(complaint_about(""), testing::StartsWith("./missing could not start"));
}

TEST_F(Targets, ThatFailAlikeWhateverTheInputAreNoFindingIfTheMachineCanCauseThat) {
  for (const char* script :
       {"./missing", "sh missing.sh", "kill -9 $$", "head -c 300M /dev/zero; sleep 60"}) {
    use_script(script);
    EXPECT_THAT(complaint(ExitCode::refused, [&] { respond_to("a"); }),
                HasSubstr("whatever its input"))
        << script;
  }
  use_script(R"([ -z "$1" ] || kill -9 $$)");
  EXPECT_EQ(respond_to("a").cause, "it crashed (Killed)");
}

TEST_F(Targets, ThatSomeoneEndedOnceHaveNotFailed) {
  use_script("[ -e seen ] && exit; : >seen; kill -TERM $$");
  EXPECT_EQ(respond_to("").answer, Answer::accepted);
}

TEST_F(Targets, HangOnlyIfASecondRunDoesToo) {
  use_script("exec sleep 60");
  settings.timeout = 0.005;
  EXPECT_EQ(respond_to("").cause, "it hangs");
  use_script("[ -e seen ] && exit; : >seen; exec sleep 60");
  settings.timeout = 0.15;
  EXPECT_EQ(respond_to("").answer, Answer::accepted);
}

TEST_F(Targets, AreHeldToARegularExpression) {
  use_script("exit $1");
  settings.reject_exits = {1};
  EXPECT_EQ(respond_to("1").answer, Answer::rejected);
  settings.valid = "1|00";
  EXPECT_EQ(respond_to("00").answer, Answer::accepted);
  EXPECT_EQ(respond_to("0").cause, "it accepts an invalid input");
  EXPECT_EQ(respond_to("1").cause, "it rejects a valid input");
  use_script("");
  settings.valid = "..";
  EXPECT_EQ(respond_to("é").answer, Answer::failure);
  settings.bytes = true;
  EXPECT_EQ(respond_to("é").answer, Answer::accepted);
}

TEST_F(Targets, AreHeldToACommandThatSeesTheInputAsItWas) {
  use_script(R"(echo 1 >"$1")");
  settings.input = "file";
  settings.reject_exits = {1};
  settings.oracle = "read status; echo said; exit $status";
  EXPECT_EQ(respond_to("0").answer, Answer::accepted);
  EXPECT_EQ(respond_to("1").cause, "it accepts an invalid input");
  EXPECT_THAT(complaint_about("2"), HasSubstr("the oracle exited with status 2:\n    | said"));
  settings.oracle = "kill -HUP $$";
  EXPECT_THAT(complaint_about(""), HasSubstr("the oracle crashed"));
  use_script("exit 3");
  EXPECT_EQ(respond_to("").cause, "it exited with status 3");
}

TEST_F(Targets, HaveAVersionThatFollowsTheFilesOfTheirCommand) {
  const ScopedVariable path("PATH", root / "bin");
  std::set<std::string> versions;
  const auto is_new = [&](const Words& argv) {
    return versions.insert(version_of_program(argv, place.directory)).second;
  };
  write_script(root / "bin/tool", "1");
  EXPECT_TRUE(is_new({"tool", "data"}));
  EXPECT_FALSE(is_new({"bin/tool", "data"}));
  EXPECT_TRUE(is_new({"tool", "other"}));
  write_script(root / "bin/tool", "2");
  EXPECT_TRUE(is_new({"tool", "data"}));
  scratch.write("data", "3");
  EXPECT_TRUE(is_new({"tool", "data"}));
}

class LibFuzzer : public Fuzzing {
protected:
  LibFuzzerRun run(const std::string& script) {
    write_script(root / "fuzzer", "echo \"$*\" >>log\n" + script);
    settings.argv = {"./fuzzer"};
    const FuzzSettings ready = ready_to_run(settings, true);
    Target target(ready, place, 0);
    FuzzCheckpoint none;
    return run_libfuzzer(ready, {language_of(ready, place.project), ready}, target, none);
  }
  std::string flags() const { return replace_all(logged().at(0), folder.native(), "~"); }

  const fs::path folder = place.scratch / "job-0/io";
};

TEST_F(LibFuzzer, IsKnownByAMessageInTheProgram) {
  write_script(root / "bin/with", "# ERROR: libFuzzer: deadly signal");
  write_script(root / "bin/without", "# libFuzzer");
  scratch.write("text", "ERROR: libFuzzer: deadly signal");
  const ScopedVariable path("PATH", root / "bin");
  EXPECT_TRUE(is_libfuzzer({.argv = {"with"}}, place));
  EXPECT_TRUE(is_libfuzzer({.argv = {"bin/with"}}, place));
  for (const char* name : {"without", "./text", "missing"}) {
    EXPECT_FALSE(is_libfuzzer({.argv = {name}}, place)) << name;
  }
}

TEST_F(LibFuzzer, TakesBytesInAFileAndNothingElse) {
  const FuzzSettings ready = ready_to_run({.argv = {"p"}, .input = "file"}, true);
  EXPECT_EQ(ready.argv, (Words{"p", "@@"}));
  EXPECT_TRUE(ready.bytes);
  for (const FuzzSettings& other : std::vector<FuzzSettings>{
           {.input = "stdin"}, {.alphabet = "a"}, {.min_length = 1}, {.reject_exits = {1}}}) {
    EXPECT_THAT(complaint(ExitCode::bad_input, [&] { ready_to_run(other, true); }),
                HasSubstr("libFuzzer makes its own bytes"));
    EXPECT_FALSE(ready_to_run(other, false).bytes);
  }
}

TEST_F(LibFuzzer, GetsTheSettingsAndACopyOfTheCorpus) {
  scratch.write("project/words", "a");
  scratch.write("project/corpus/file", "sample");
  settings = {.cases = {"case"},
              .dictionary = "words",
              .corpus = "corpus",
              .seed = 7,
              .runs = 50,
              .timeout = 1.2};
  const LibFuzzerRun done = run("echo 'stat::number_of_executed_units: 52'");
  EXPECT_EQ(done.inputs, 52U);
  EXPECT_EQ(done.failing_input, std::nullopt);
  EXPECT_EQ(flags(), "-seed=7 -runs=50 -max_len=32 -timeout=3 -reload=0 -print_final_stats=1 "
                     "-exact_artifact_path=~/artifact ~/corpus -dict=~/dictionary");
  EXPECT_EQ(read_file(folder / "dictionary"), "\"\\x61\"\n");
  EXPECT_EQ(read_file(folder / "corpus/00000000"), "case");
  EXPECT_EQ(read_file(folder / "corpus/00000003"), "sample");
  EXPECT_FALSE(fs::exists(folder / "corpus/00000004"));
}

TEST_F(LibFuzzer, NeverGetsANumberThatMeansSomethingElseToIt) {
  settings = {.max_length = 0, .seed = 0, .runs = 1ULL << 40};
  EXPECT_EQ(run(": >scratch/job-0/io/artifact; exit 77").inputs, 0U);
  EXPECT_THAT(flags(), testing::MatchesRegex("-seed=4 -runs=1000000 -max_len=1 .*corpus"));
}

TEST_F(LibFuzzer, MustNameTheInputOnWhichItFails) {
  EXPECT_THAT(complaint(ExitCode::refused, [&] { run("echo why; exit 1"); }),
              HasSubstr("libFuzzer exited with status 1, and named no input:\n    | why"));
  const LibFuzzerRun done = run("printf bad >scratch/job-0/io/artifact; exit 77");
  EXPECT_EQ(done.failing_input, "bad");
  EXPECT_EQ(done.response.cause, "it exited with status 77");
  EXPECT_EQ(run("").failing_input, std::nullopt);
}

} // namespace
} // namespace assay
