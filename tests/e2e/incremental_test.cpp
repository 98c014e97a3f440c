// What a run takes over from the one before it.
#include "support/random.h"
#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

using testing::ContainsRegex;

/// Each `@name@` in the fixture's files stands for one of these, and "strict" is a variable of the
/// environment. The tests pass with any of them.
std::map<std::string, std::vector<std::string>> all_choices() {
  return {
      {"comment", {"", "// One line.\n", "/* Two\n   lines. */\n"}},
      {"limit", {"10", "5"}},
      {"twice", {"x + x", "x * 2", "2 * x + 0"}},
      {"entry", {"0", "4"}},
      {"helper", {"2", "3"}},
      {"fallback", {"x", "0"}},
      {"flag", {"2", "3"}},
      {"data", {"0", "6"}},
      {"check", {"EXPECT_EQ(got, wanted)", "(void)got, (void)wanted"}},
      {"case", {"sum(1, 0)", "EXPECT_EQ(sum(2, 3), 5)", "EXPECT_EQ(sum(2, 0), 2)"}},
      {"strict", {"1", "0"}},
      {"added", {"", "TEST(Code, Negates) { EXPECT_EQ(negated(2), -2); }"}},
  };
}

class Incremental : public testing::Test {
protected:
  Incremental() {
    for (const auto& [name, texts] : choices) {
      chosen[name] = 0;
    }
    write(scratch);
  }

  void write(Scratch& project) const {
    project.link_quickly();
    project.environment["STRICT"] = choices.at("strict")[chosen.at("strict")];
    for (const auto& entry : fs::directory_iterator(ASSAY_SOURCE_DIR "/tests/edited")) {
      std::string text = read_file(entry.path());
      for (const auto& [name, choice] : chosen) {
        text = replace_all(text, fmt::format("@{}@", name), choices.at(name)[choice]);
      }
      update_file(project.root() / entry.path().filename(), text);
    }
  }

  void edit(const std::string& name) {
    chosen[name] = (chosen[name] + 1) % choices.at(name).size();
    write(scratch);
  }

  Json result_in_a_new_folder() const {
    Scratch other;
    write(other);
    return other.json("run");
  }

  Scratch scratch;
  std::map<std::string, std::vector<std::string>> choices = all_choices();
  std::map<std::string, std::size_t> chosen;
};

TEST_F(Incremental, AgreesWithAFirstRunOverASeededSeriesOfEdits) {
  std::vector<std::string> series{"case", "check", "fallback"}; // These are edited twice.
  for (const auto& [name, texts] : choices) {
    series.push_back(name);
  }
  Random random(8, 0);
  for (std::size_t left = series.size(); left > 1; --left) {
    std::swap(series[left - 1], series[random.below(left)]);
  }
  auto before = statuses(scratch.json("run"));
  std::set<std::string> changing;
  for (const std::string& name : series) {
    edit(name);
    const auto after = statuses(scratch.json("run"));
    ASSERT_EQ(after, statuses(result_in_a_new_folder())) << "after an edit of " << name;
    for (const auto& [id, status] : after) {
      if (before.contains(id) && before[id] != status) {
        changing.insert(name);
      }
    }
    before = after;
  }
  // Otherwise a stale verdict would have gone unseen.
  EXPECT_THAT(changing, testing::IsSupersetOf({"limit", "entry", "helper", "fallback", "flag",
                                               "data", "check", "case", "added", "strict"}));
}

TEST_F(Incremental, RunsOnlyWhatAnEditCanReach) {
  scratch.json("run");
  // A survivor that is infected depends on all the cases of the program.
  const auto survivors_and_those_in = [&](const char* function) {
    return std::ranges::count_if(scratch.json("report")["mutants"], [&](const Json& mutant) {
      return mutant["function"] == function
                 ? mutant["status"] != "ignored"
                 : mutant["method"] == "switch" && mutant["status"] != "killed";
    });
  };
  EXPECT_THAT(scratch.assay("run").err,
              testing::AllOf(HasSubstr("nothing has changed since the last run"),
                             Not(HasSubstr("Building"))));
  edit("comment");
  EXPECT_THAT(scratch.assay("run").err,
              testing::AllOf(HasSubstr("Building"), Not(ContainsRegex("Running [0-9]+ mutant"))));
  for (const auto& [name, function] : {std::pair("case", "sum"), {"data", "difference"}}) {
    const std::string expected =
        fmt::format("Running {} mutants", survivors_and_those_in(function));
    edit(name);
    EXPECT_THAT(scratch.assay("run").err, HasSubstr(expected));
  }
  edit("flag");
  EXPECT_THAT(scratch.assay("run").err, Not(HasSubstr("Resuming")));
}

TEST(Unchanged, TheLastResultIsGivenAgainOnlyForTheSameQuestion) {
  Scratch scratch;
  scratch.write_c_project("return getenv(\"BROKEN\") || add(2, 3) != 5;");
  const auto is_repeated = [&](const std::string& arguments) {
    return contains(scratch.assay("run " + arguments).err, "nothing has changed");
  };
  EXPECT_FALSE(is_repeated("--json result.json"));
  EXPECT_TRUE(is_repeated("--json result.json --min-score 50"));
  EXPECT_FALSE(is_repeated("--fresh"));
  EXPECT_FALSE(is_repeated("--matrix"));
  EXPECT_FALSE(is_repeated(""));
  EXPECT_TRUE(is_repeated(""));
  scratch.environment["BROKEN"] = "1";
  EXPECT_EQ(scratch.assay("run").status, 3);
}

} // namespace
} // namespace assay
