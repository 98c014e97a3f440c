// What makes a run fast must leave every verdict as a build of each mutant gives it.
#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

/// For each id, whether the tests detect it.
std::map<std::string, bool> detections(const Json& result) {
  std::map<std::string, bool> detected;
  for (const auto& [id, status] : statuses(result)) {
    detected[id] = status == "killed" || status == "timeout";
  }
  return detected;
}

class Shortcuts : public testing::Test {
protected:
  /// `warm_up` takes enough steps to make the test a long one.
  void write_project(const std::string& code, const std::string& test,
                     const std::string& operators = "'relational', 'arithmetic', 'condition'") {
    scratch.link_quickly();
    scratch.write("code.c", "void warm_up(void) { // assay: ignore\n"
                            "  for (volatile int i = 0; i < 30000; ++i) {} // assay: ignore\n}\n" +
                                code);
    scratch.write("test.c", "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
                            "#include <sys/mman.h>\n#include <sys/stat.h>\n#include <unistd.h>\n"
                            "#include <time.h>\nvoid warm_up(void);\n" +
                                test);
    scratch.configure("cc -o test code.c test.c", "./test",
                      "sources = ['code.c']\n[mutate]\noperators = [" + operators + "]");
  }

  Json expect_the_verdicts_of_builds() const {
    const Json fast = scratch.json("run --no-proofs");
    EXPECT_EQ(detections(fast), detections(scratch.json("run --no-proofs --engine rebuild")));
    return fast;
  }

  std::string hooked(const std::string& name) const {
    return scratch.shell("cat $(find .assay/shared -name " + name + ")").out;
  }

  Scratch scratch;
};

constexpr const char* clamp = "int clamp(int x, int low, int high) {\n"
                              "  if (x < low) return low;\n"
                              "  if (x > high) return high;\n"
                              "  return x + low - low;\n}\n";

TEST_F(Shortcuts, MutantsShareTheStartOfALongTest) {
  // A fork shows by its process id, which the failure's line then names. One file stays open while
  // each fork writes another.
  write_project(clamp, R"(int clamp(int, int, int);
int main(void) {
  int id = getpid();
  fopen("test.c", "r");
  warm_up();
  int is_right = clamp(5, 1, 9) == 5 && clamp(0, 1, 9) == 1;
  fclose(fopen("log", "w"));
  if (is_right) return 0;
  puts(id == getpid() ? "FAIL: from the start" : "FAIL: in a fork");
  return 1;
})");
  for (const char* compiler : {"gcc", "clang-19"}) {
    scratch.write("assay.toml", replace_all(replace_all(read_file(scratch.root() / "assay.toml"),
                                                        "gcc -o", "cc -o"),
                                            "cc -o", compiler + std::string(" -o")));
    EXPECT_THAT(expect_the_verdicts_of_builds().dump(), HasSubstr("FAIL: in a fork")) << compiler;
  }
}

TEST_F(Shortcuts, ASurvivorIsInvalidJustIfItsOwnEditDrawsAnError) {
  scratch.write("code.c", "#include <stdio.h>\n"
                          "void show(char* out, int n) { sprintf(out, \"%d\", n + 1); }\n");
  scratch.write("test.c", "int main(void) { return 0; }\n");
  for (const auto& [flags, status] :
       {std::pair("-Werror=format-security", "no_coverage"), {"-Werror=format", "invalid"}}) {
    scratch.configure(fmt::format("gcc -pedantic-errors -Wformat {} -o test code.c test.c", flags));
    const Json result = scratch.json("run --no-proofs");
    EXPECT_EQ(mutant_with(result, "\"%d\"", "\"\"")["status"], status) << flags;
    EXPECT_EQ(mutant_with(result, "+", "-")["status"], "no_coverage") << flags;
  }
}

TEST_F(Shortcuts, AnEndlessLoopIsInvalidIfAnyCompilationRejectsIt) {
  scratch.write(
      "code.c",
      "#include \"rules.h\"\n#ifndef EMPTY\nunsigned sum(unsigned n) {\n  unsigned total = 0;\n"
      "  for (; n > 0; n--) total += n;\n  return total;\n}\n#endif\n");
  scratch.write("test.c", "unsigned sum(unsigned);\nint main(void) { return sum(3) != 6; }\n");
  const auto status_with = [&](const char* rules, const char* compiler) {
    scratch.write("rules.h", rules);
    scratch.configure(fmt::format("{} -o test code.c test.c", compiler));
    return mutant_with(scratch.json("run --no-proofs"), ">", ">=")["status"].get<std::string>();
  };
  EXPECT_EQ(status_with("", "gcc -Wtype-limits"), "timeout");
  EXPECT_EQ(status_with("", "gcc -Werror=type-limits"), "invalid");
  EXPECT_EQ(status_with("", "gcc -Werror=vla -c code.c && gcc -Wextra -Werror"), "invalid");
  EXPECT_EQ(status_with("", "gcc -Wextra -Werror -DEMPTY -c code.c && gcc -Wextra -Werror"),
            "invalid");
  EXPECT_EQ(status_with("#pragma GCC diagnostic error \"-Wtype-limits\"\n", "gcc"), "invalid");
}

/// Each is the body of `main`, around calls of which only the last is checked.
class SharedState : public Shortcuts, public testing::WithParamInterface<const char*> {};

TEST_P(SharedState, ReachesNoOtherMutant) {
  write_project(
      clamp, fmt::format(
                 "int clamp(int, int, int);\n"
                 "#define CALLS (warm_up(), clamp(0, 1, 9), clamp(12, 1, 9), clamp(5, 1, 9) != 5)\n"
                 "int main(void) {{ {} }}\n",
                 GetParam()));
  scratch.write("data.txt", std::string(100'000, 'a') + "b");
  const std::map<std::string, bool> detected = detections(expect_the_verdicts_of_builds());
  EXPECT_TRUE(std::ranges::any_of(detected, [](const auto& one) { return one.second; }));
  EXPECT_TRUE(std::ranges::any_of(detected, [](const auto& one) { return !one.second; }));
}

INSTANTIATE_TEST_SUITE_P(
    Shortcuts, SharedState,
    testing::Values(
        // A file that is being read.
        R"(FILE* f = fopen("data.txt", "r"); int n = 1; getc(f); int bad = CALLS;
           while (getc(f) == 'a') ++n;
           return bad || n != 100000;)",
        // Files that were written before, and are changed after.
        R"(mkdir("out", 0777); FILE* f = fopen("out/log", "a"); fputs("1", f); fclose(f);
           int bad = CALLS; struct stat s;
           f = fopen("out/log", "a"); fputs("2", f); fclose(f); stat("out/log", &s);
           return bad || s.st_size != 2 || remove("out/log") || rmdir("out") || remove("data.txt");)",
        // A file that is being written.
        R"(FILE* f = fopen("log", "w"); int bad = CALLS; fputs("1", f); fflush(f);
           return bad || ftell(f) != 1;)",
        R"(int ends[2]; char c; pipe(ends); write(ends[1], "x", 1); close(ends[1]); int bad = CALLS;
           return bad || read(ends[0], &c, 1) != 1;)",
        R"(int* n = mmap(0, 4, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
           int bad = CALLS; return bad || ++*n != 1;)",
        // A file that is open for reading, and is then written by its name.
        R"(FILE* in = fopen("data.txt", "r"); int bad = CALLS;
           FILE* out = fopen("data.txt", "a"); putc(bad ? 'n' : 'y', out); fclose(out);
           fseek(in, 100001, SEEK_SET); return getc(in) != 'y';)",
        R"(FILE* f = fopen("log", "w+"); dup2(fileno(f), 100); fclose(f); char c = CALLS;
           write(100, &c, 1); pread(100, &c, 1, 0); return c;)",
        R"(timer_t t; struct itimerspec soon = {{0, 0}, {0, 300000000}};
           timer_create(CLOCK_MONOTONIC, 0, &t); timer_settime(t, 0, &soon, 0);
           if (CALLS) usleep(600000);
           return 0;)",
        R"(int id = getpid(); int bad = CALLS; return bad || id != getpid();)"));

TEST_F(Shortcuts, ALineThatOnlySoundsLikeAFailureStopsNoRun) {
  std::string code;
  std::string checks;
  for (int number = 0; number < 14; ++number) {
    code += fmt::format("int f{}(int a, int b) {{ return a * b + a - b; }}\n", number);
    checks += fmt::format(
        "  int f{0}(int, int);\n  if (f{0}(5, 3) != 17) puts(\"FAIL: f{0}\"), bad |= {1};\n",
        number, number < 12 ? 1 : 0);
  }
  // The last two are only reported, each time as a real failure is.
  write_project(code,
                "int main(void) {\n  int bad = 0;\n  setbuf(stdout, 0);\n  warm_up();\n" + checks +
                    "  usleep(3000);\n  return bad;\n}\n",
                "'arithmetic'");
  const Json result = scratch.json("run --no-proofs");
  for (const Json& mutant : result["mutants"]) {
    if (mutant["status"] != "ignored") {
      EXPECT_EQ(mutant["status"], mutant["line"] > 15 ? "survived" : "killed") << mutant["line"];
    }
  }
  EXPECT_GT(result["mutants"].size(), 40U);
}

TEST_F(Shortcuts, ALoopThatWaitsForTheClockOrASignalIsNotEndless) {
  write_project(R"(#include <signal.h>
#include <time.h>
static volatile int rang;
static void ring(int signal) { rang = 1; }
void by_clock(int wait) {
  time_t start = time(0);
  if (wait < 0) while (time(0) == start) {} // assay: ignore relational
}
void by_signal(int wait) {
  struct itimerspec soon = {{0, 0}, {0, 100000000}};
  struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGRTMAX};
  timer_t timer;
  signal(SIGRTMAX, ring);
  timer_create(CLOCK_MONOTONIC, &event, &timer);
  timer_settime(timer, 0, &soon, 0);
  if (wait < 0) while (!rang) {}
}
void for_ever(int wait) {
  if (wait < 0) while (!rang) {}
})",
                "void by_clock(int), by_signal(int), for_ever(int);\n"
                "int main(void) { for_ever(0); by_clock(0); by_signal(0); }\n",
                "'condition'");
  std::map<std::string, std::string> found;
  const Json result = scratch.json("run --no-proofs");
  for (const Json& mutant : result["mutants"]) {
    if (mutant["edits"][0]["original"] == "wait < 0" && mutant["edits"][0]["replacement"] == "1") {
      found[mutant["function"]] = mutant["status"];
    }
  }
  EXPECT_EQ(found,
            (std::map<std::string, std::string>{
                {"by_clock", "survived"}, {"by_signal", "survived"}, {"for_ever", "timeout"}}));
}

TEST_F(Shortcuts, ALongChainGrowsTheTextInProportion) {
  const auto hooked_size = [&](int length) {
    std::string chain = "!p";
    for (int number = 0; number < length; ++number) {
      chain += fmt::format(" {} p[{}] == expected_value_of_each_one", number % 5 == 4 ? "&&" : "||",
                           number);
    }
    write_project("int any(const int* p, int expected_value_of_each_one) { return " + chain +
                      "; }\n",
                  "int any(const int*, int);\nint main(void) { int p[300] = {0}; p[11] = 7;\n"
                  "return any(p, 7) != 1 || any(p, 8) != 0; }\n",
                  "'logical'");
    scratch.json("coverage");
    return hooked("code.c").size();
  };
  const std::size_t small = hooked_size(16);
  expect_the_verdicts_of_builds();
  EXPECT_LT(hooked_size(160), 12 * small);
}

TEST_F(Shortcuts, ASampleBuildsOnlyItsOwnSwitchesAndKeepsItsVerdicts) {
  write_project(clamp,
                "int clamp(int, int, int);\nint main(void) { return clamp(5, 1, 9) != 5; }\n");
  const Json sample = scratch.json("run --sample 2");
  const std::size_t narrow = hooked("code.c").size();
  const Ran whole = scratch.assay("run --json -");
  EXPECT_THAT(whole.err, HasSubstr("Resuming: 2 of"));
  EXPECT_EQ(Json::parse(whole.out)["coverage"], sample["coverage"]);
  const std::string full = hooked("code.c");
  EXPECT_LT(narrow, full.size());
  scratch.json("run --sample 2");
  EXPECT_EQ(hooked("code.c"), full);
}

TEST_F(Shortcuts, EntriesOfTheCatalogShareTheBuildWhereThatIsTheSameAsTheEdit) {
  write_project(R"(#define HERE __LINE__
int check(int x) {
  if (x < 0) goto bad;
  if (x > 99) { x = 99 - 0; }
  return x + 1;
bad:
  return -1;
}
int line(void) { return __LINE__; }
)",
                "int check(int), line(void);\n"
                "int main(void) { return check(-5) != -1 || check(1) != 2 || line() != 12; }\n");
  for (const char* entry :
       {"killed --original 'x < 0' --replacement 'x < -9'",
        "unnoticed --original 'x > 99' --replacement 'x > 98'",
        "adds-a-line-number --original 'x + 1' --replacement 'x + HERE - 7'",
        "moves-lines --original 'return x + 1;' --replacement 'return x\n+ 1;;'"}) {
    const Ran added = scratch.assay(
        fmt::format("catalog add --file code.c --simulates x --source y --id {}", entry));
    ASSERT_EQ(added.status, 0) << added.err;
  }
  std::map<std::string, std::string> found;
  const Json result = scratch.json("run");
  for (const Json& mutant : result["mutants"]) {
    found[mutant["id"]] =
        mutant["status"].get<std::string>() + " by " + mutant["method"].get<std::string>();
  }
  EXPECT_EQ(found["adds-a-line-number"], "survived by build");
  EXPECT_EQ(found["killed"], "killed by switch");
  EXPECT_EQ(found["unnoticed"], "survived by switch");
  EXPECT_EQ(found["moves-lines"], "killed by build");
}

} // namespace
} // namespace assay
