// `assay fuzz` on commands, and on the example's parser.
#include "support/text.h"
#include "tests/e2e/examples.h"
#include "tests/scratch.h"

#include <csignal>

namespace assay {
namespace {

class Fuzz : public testing::Test {
protected:
  /// The result of a campaign that must find a failure.
  Json failing(const std::string& arguments) const {
    const Ran ran = scratch.assay("fuzz --json - " + arguments);
    EXPECT_EQ(ran.status, 1) << ran.err;
    return Json::parse(ran.out);
  }

  /// It accepts digits, rejects the rest, and crashes on two full-width sevens in a row.
  void write_parser() const {
    scratch.write("parser.sh", R"(text=${1-$(cat)}
case $text in *７７*) kill -SEGV $$;; ''|*[!0-9]*) exit 1; esac)");
  }

  Scratch scratch;
  const std::string campaign = "--seed 3 --runs 60 --alphabet 01７ --max-length 6 --reject-exit 1 ";
};

TEST_F(Fuzz, FindsShrinksAndReplaysTheExamplesBug) {
  scratch.copy("examples/parser");
  const auto before = scratch.snapshot();
  const Json found = failing("long");
  ASSERT_EQ(found["failures"].size(), 1U);
  EXPECT_EQ(found["failures"][0]["input"], "81392399710s");
  EXPECT_EQ(found["failures"][0]["shrunk"], "8000000000s");
  EXPECT_THAT(found["failures"][0]["cause"].get<std::string>(), HasSubstr("std::out_of_range"));
  EXPECT_EQ(scratch.json("fuzz grammar")["accepted"], 6);
  auto after = scratch.snapshot();
  EXPECT_EQ(after.erase(scratch.root() / "assay-fuzz/long.jsonl"), 1U);
  after.erase(scratch.root() / "assay-fuzz");
  EXPECT_EQ(after, before);

  const Ran replayed = scratch.assay("fuzz replay");
  EXPECT_EQ(replayed.status, 1);
  EXPECT_THAT(replayed.out, HasSubstr("24 inputs from the ledger: 24 still failing"));
  EXPECT_THAT(replayed.out, Not(HasSubstr("grammar")));

  scratch.write("src/duration.cpp", replace_all(read_file(scratch.root() / "src/duration.cpp"),
                                                "end > start", "end > start && end - start < 10"));
  const Json fixed = scratch.json("fuzz replay");
  EXPECT_EQ(fixed["replayed"], 24);
  EXPECT_EQ(fixed["still_failing"], 0);
}

TEST_F(Fuzz, FeedsAnyCommandAlikeAtAnyNumberOfJobs) {
  write_parser();
  const Json result = failing(campaign + "--jobs 1 -- sh parser.sh");
  EXPECT_EQ(result["seed"], 3);
  EXPECT_GT(result["accepted"], 0);
  EXPECT_GT(result["rejected"], 0);
  ASSERT_EQ(result["failures"].size(), 1U);
  EXPECT_EQ(result["failures"][0]["shrunk"], "７７");
  for (const char* way : {"--jobs 4", "--input argument"}) {
    fs::remove_all(scratch.root() / "assay-fuzz");
    EXPECT_EQ(failing(campaign + way + " -- sh parser.sh"), result) << way;
  }
}

TEST_F(Fuzz, StartsWithTheLedgerAndReplaysItOnAnotherCommand) {
  write_parser();
  failing(campaign + "--ledger kept -- sh parser.sh");
  const Json again = failing("--runs 2 --alphabet 0 --reject-exit 1 --ledger kept -- sh parser.sh");
  EXPECT_EQ(again["failed"], 0);
  EXPECT_EQ(again["failures"][0]["known"], true);
  EXPECT_EQ(failing("replay --ledger kept")["failures"], again["failures"]);
  EXPECT_EQ(scratch.assay("fuzz replay --ledger kept -- true").status, 0);
}

TEST_F(Fuzz, ReplaysByTheContractAsItWasCorrected) {
  EXPECT_EQ(failing("--runs 3 -- false")["failed"], 3);
  const Ran corrected = scratch.assay("fuzz --runs 3 --reject-exit 1 -- false");
  EXPECT_EQ(corrected.status, 0);
  EXPECT_THAT(corrected.err, HasSubstr("warning: all 3 inputs were rejected"));
  EXPECT_THAT(corrected.out, Not(HasSubstr("were rejected")));
  EXPECT_EQ(scratch.json("fuzz replay")["replayed"], 3);
}

TEST_F(Fuzz, KeepsItsFailuresWhenInterrupted) {
  const pid_t process = scratch.start("exec assay fuzz --runs 1000000 --ledger kept -- false");
  EXPECT_TRUE(eventually(
      [&] { return contains(try_read_file(scratch.root() / "kept").value_or(""), "cause"); }));
  kill(process, SIGINT);
  EXPECT_EQ(scratch.finish(process).status, 130);
  EXPECT_GT(failing("replay --ledger kept")["still_failing"], 0);
}

/// Its second campaign waits at the input "wait" until it is interrupted. Only inputs with an X
/// lead to `fault.sh`.
class InterruptedFuzz : public Fuzz {
protected:
  InterruptedFuzz() {
    scratch.write("outer.sh", R"(text=$(cat); . ./inner.sh)");
    scratch.write("inner.sh",
                  R"(case $text in *X*) . ./fault.sh;; wait) exec sleep $(cat hold); esac)");
    scratch.write("fault.sh", "ls . rules >/dev/null; [ -e switch ]; ./script $CI_STRICT; exit 3");
    scratch.write("rules/one", "");
    scratch.write("hold", "0");
    fs::copy_file("/bin/true", scratch.root() / "interpreter");
    scratch.write("script", "#!" + (scratch.root() / "interpreter").string());
    fs::permissions(scratch.root() / "script", fs::perms::owner_all);
    std::string tables;
    for (const auto& [name, cases] : {std::pair("one", "'aX'"), {"two", "'bX', 'wait', 'cX'"}}) {
      tables += fmt::format("[[fuzz]]\nname = '{}'\ncommand = 'sh outer.sh'\ncases = [{}]\n"
                            "alphabet = 'a'\nruns = 1\ntimeout = 600\n",
                            name, cases);
    }
    scratch.write("assay.toml", tables);
  }

  void interrupt(int signal) const {
    fs::remove(ledgers / "one.jsonl");
    fs::remove(ledgers / "two.jsonl");
    scratch.write("hold", "600");
    const pid_t process = scratch.start("exec assay fuzz --jobs 1");
    EXPECT_TRUE(eventually([&] { return contains(ledger("two"), "cause"); }));
    kill(process, signal);
    scratch.finish(process);
    scratch.write("hold", "0"); // Only the run that did not end has read it.
  }

  std::string ledger(const std::string& name) const {
    return try_read_file(ledgers / (name + ".jsonl")).value_or("");
  }

  fs::path ledgers = scratch.root() / "assay-fuzz";
};

TEST_F(InterruptedFuzz, EndsAsARunThatWasNeverInterrupted) {
  const Json expected = failing("--jobs 1");
  const std::string expected_ledgers = ledger("one") + ledger("two");
  for (const int signal : {SIGINT, SIGKILL}) {
    interrupt(signal);
    const Ran resumed = scratch.assay("fuzz --jobs 1 --json -");
    EXPECT_THAT(resumed.err, HasSubstr("Resuming: 3 of 3 inputs are done."));
    EXPECT_THAT(resumed.err, HasSubstr("Resuming: 1 of 5 inputs are done."));
    EXPECT_EQ(Json::parse(resumed.out), expected);
    EXPECT_EQ(ledger("one") + ledger("two"), expected_ledgers);
  }
  EXPECT_THAT(scratch.assay("fuzz").err, Not(HasSubstr("Resuming")));
}

TEST_F(InterruptedFuzz, StartsAnewIfAskedOrIfAnythingThatARunUsedHasChanged) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"echo >>fault.sh;", "uses fault.sh, which has changed, so this starts anew"},
      {"touch rules/two;", "uses rules, which"},
      {"touch switch;", "uses switch, which"},
      {"cp /bin/false interpreter;", "uses interpreter, which"},
      {"CI_STRICT=1", "uses fault.sh, which"},
      {"ASAN_OPTIONS=detect_leaks=0", "The environment has changed"},
      {"touch notes fault.sh; TERM=other CI_JOB_ID=2", "Resuming: 1 of 5"}};
  for (const auto& [change, note] : cases) {
    interrupt(SIGINT);
    EXPECT_THAT(scratch.assay("fuzz one --fresh").err, Not(HasSubstr("Resuming")));
    EXPECT_THAT(scratch.shell(change + " assay fuzz two").err, HasSubstr(note));
  }
}

TEST_F(InterruptedFuzz, DoesNotTakeALaterCampaignsLedgerForAChange) {
  scratch.write("assay.toml",
                read_file(scratch.root() / "assay.toml") + "ledger = 'rules/two.jsonl'\n");
  ledgers = scratch.root() / "rules";
  interrupt(SIGINT);
  EXPECT_THAT(scratch.assay("fuzz").err, HasSubstr("Resuming: 3 of 3"));
}

TEST_F(Fuzz, FindsABuiltProgramAndItsOracleInEitherFolder) {
  scratch.write("CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.20)\nproject(p C)\nadd_executable(p p.c)\n");
  scratch.write("p.c", "int getchar(void);\nint main(void) { return getchar() != 'a'; }\n");
  scratch.write("oracle.sh", "grep -q ^a");
  for (const auto& [command, oracle] :
       {std::pair("./p", "sh oracle.sh"),
        {"@build@/p", "sh @source@/oracle.sh"},
        {"cat @@ | @build@/p", "test -x p && sh @source@/oracle.sh"}}) {
    scratch.write(
        "assay.toml",
        fmt::format("[[fuzz]]\nname = 'f'\ncommand = '{}'\noracle = '{}'\nalphabet = 'ab'\nruns = "
                    "8\nreject_exit = [1]\n[[suite]]\nname = 's'\nfuzz = 'f'\n",
                    command, oracle));
    const Json result = scratch.json("fuzz");
    EXPECT_GT(result["accepted"], 0) << command;
    EXPECT_GT(result["rejected"], 0) << command;
    EXPECT_EQ(mutant_with(scratch.json("run --no-proofs"), "!=", "==")["status"], "killed");
  }
}

TEST_F(Fuzz, SaysWhatIsWrongWithTheUsage) {
  scratch.write("bare", R"({"assay_ledger":1}
{"campaign":{}}
{"cause":"","input_hex":""})");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "there is nothing to fuzz"},
      {"replay", "there is nothing to replay"},
      {"replay --ledger bare", "bare names no target"},
      {"./parser", "A command to fuzz goes after '--'"},
      {"-- ./missing", "could not start"},
      {"--runs 0 -- true", "nothing to try"},
      {"--reject-exit one -- true", "from 1 to 255"},
      {"--libfuzzer a.c -- true", "name one target"}};
  for (const auto& [arguments, cause] : cases) {
    const Ran ran = scratch.assay("fuzz " + arguments);
    EXPECT_EQ(ran.status, 2) << arguments;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
}

TEST_F(Fuzz, BuildsALibFuzzerTargetWithTheProjectsCode) {
  scratch.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(p C)\n"
                                  "add_library(code code.c)\n");
  scratch.write("code.c", "int sum(const char* text, int size) {\n"
                          "  return size > 0 && text[0] == '+' ? 2147483647 + size : 0;\n}\n");
  scratch.write("sum_fuzzer.c", "int sum(const char*, int);\n"
                                "int LLVMFuzzerTestOneInput(const char* data, long size) {\n"
                                "  sum(data, size);\n  return 0;\n}\n");
  const Json found = failing("--runs 1000000 --libfuzzer \"$PWD/sum_fuzzer.c\"");
  EXPECT_EQ(found["campaigns"][0]["engine"], "libFuzzer");
  ASSERT_EQ(found["failures"].size(), 1U);
  EXPECT_EQ(found["failures"][0]["shrunk"], "+");
  EXPECT_EQ(found["failures"][0]["cause"], "code.c:2:50: runtime error: signed integer overflow");
  EXPECT_EQ(failing("replay")["failures"][0]["shrunk"], "+");

  const Ran without = scratch.assay("fuzz --libfuzzer code.c");
  EXPECT_EQ(without.status, 3);
  EXPECT_THAT(without.err, HasSubstr("It must define LLVMFuzzerTestOneInput"));
}

TEST_F(Fuzz, IsASuiteThatKillsWhatTheHandWrittenOneMisses) {
  scratch.write("code.c",
                "int is_digit(int letter) {\n  return letter >= '0' && letter <= '9';\n}\n");
  scratch.write("test.c", "#include <stdio.h>\nint is_digit(int);\n"
                          "int main(void) { return !is_digit(getchar()); }\n");
  scratch.configure("$CC $CFLAGS -o test code.c test.c", "echo 5 | ./test", R"([[fuzz]]
name = "digits"
command = "./test"
alphabet = "/09:"
max_length = 1
runs = 30
reject_exit = 1
valid = '\d'
[[suite]]
name = "fuzzed"
fuzz = "digits")");
  const Json suites = scratch.json("compare --no-proofs")["suites"];
  ASSERT_EQ(suites.size(), 2U);
  EXPECT_EQ(suites[0]["name"], "fuzzed");
  EXPECT_EQ(suites[0]["score"]["percent"], 100);
  EXPECT_GT(suites[0]["unique_kills"], 1);
  EXPECT_EQ(suites[1]["unique_kills"], 0);
  EXPECT_EQ(statuses(scratch.json("run --suite fuzzed")),
            statuses(scratch.json("run --suite fuzzed --engine rebuild --fresh")));
}

} // namespace
} // namespace assay
