// Holds the verdicts on each project in tests/cases against making the edit, and running the
// project's own commands. Its README says what case.toml holds.
#include "support/text.h"
#include "support/toml_table.h"
#include "tests/scratch.h"

namespace assay {
namespace {

std::vector<std::string> case_names() {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(ASSAY_SOURCE_DIR "/tests/cases")) {
    if (fs::exists(entry.path() / "case.toml")) {
      names.insert(entry.path().filename());
    }
  }
  return {names.begin(), names.end()};
}

/// A new copy of a case.
class CaseCopy : public Scratch {
public:
  explicit CaseCopy(const std::string& name)
      : table_(TomlTable::parse(
            name, read_file(ASSAY_SOURCE_DIR "/tests/cases/" + name + "/case.toml"))) {
    copy("tests/cases/" + name);
    link_quickly();
    environment["OUTSIDE"] = root().parent_path() / "outside";
    fs::create_directory(environment["OUTSIDE"]);
    take_step("setup", "env");
  }

  template <typename Value = std::string>
  Value value_of(const std::string& key) {
    Value value;
    table_.read(key, value);
    return value;
  }

  /// False if the case has no such step.
  bool take_step(const std::string& command, const std::string& variables) {
    const auto more = value_of<Environment>(variables);
    for (const auto& [name, value] : more) {
      environment[name] = replace_all(value, "$OUTSIDE", environment["OUTSIDE"]);
    }
    EXPECT_TRUE(passes(value_of(command)));
    return !more.empty() || !value_of(command).empty();
  }

  bool passes(const std::string& command) const {
    return shell("ulimit -c 0; ulimit -f 20000; timeout 60 sh -c " + shell_quote(command)).status ==
           0;
  }

  /// The statuses that agree with what happens.
  std::set<std::string> by_hand(const Json& mutant, const std::string& build,
                                const std::string& test) const {
    const Json& edit = mutant["edits"][0];
    const std::string text = read_file(root() / edit["file"]);
    show(edit["file"], std::string(text).replace(edit["offset"], edit["length"],
                                                 edit["replacement"].get<std::string>()));
    const bool builds = passes(build);
    const bool is_missed = builds && passes(test);
    show(edit["file"], text);
    if (is_missed) {
      return {"survived", "no_coverage", "equivalent"};
    }
    return {"killed", builds ? "timeout" : "invalid"};
  }

private:
  void show(const std::string& name, const std::string& text) const {
    write(name, text);
    touch(root() / name);
  }

  TomlTable table_;
};

void check_by_hand(const std::string& name, const std::vector<Json>& mutants) {
  CaseCopy plain(name);
  plain.take_step("then", "then_env");
  ASSERT_TRUE(plain.passes(plain.value_of("build")) && plain.passes(plain.value_of("test")));
  for (const Json& mutant : mutants) {
    EXPECT_THAT(plain.by_hand(mutant, plain.value_of("build"), plain.value_of("test")),
                Contains(mutant["status"].get<std::string>()))
        << mutant;
    for (const std::string& test : plain.value_of<TomlTable::Words>("stricter_tests")) {
      EXPECT_TRUE(mutant["status"] != "equivalent" ||
                  plain.by_hand(mutant, "true", test).contains("survived"))
          << mutant;
    }
  }
}

class TinyProject : public testing::TestWithParam<std::string> {};

TEST_P(TinyProject, GetTheVerdictsThatTheEditsGiveByHand) {
  CaseCopy scored(GetParam());
  Json result = scored.json("run");
  if (scored.take_step("then", "then_env")) {
    result = scored.json("run");
  }
  std::vector<Json> mutants;
  std::set<std::string> places;
  for (const Json& mutant : result["mutants"]) {
    if (mutant["status"] != "ignored") {
      mutants.push_back(mutant);
      places.insert(
          {mutant["file"].get<std::string>(),
           fmt::format("{}:{}", mutant["file"].get<std::string>(), mutant["line"].dump())});
    }
  }
  EXPECT_THAT(places, testing::IsSupersetOf(scored.value_of<TomlTable::Words>("mutated")));
  if (const std::string warning = scored.value_of("warns"); warning.empty()) {
    EXPECT_THAT(result["warnings"], IsEmpty());
  } else {
    EXPECT_THAT(result["warnings"].dump(), HasSubstr(warning));
  }
  if (!scored.value_of("build").empty()) {
    check_by_hand(GetParam(), mutants);
  }
}

INSTANTIATE_TEST_SUITE_P(Projects, TinyProject, testing::ValuesIn(case_names()),
                         [](const auto& info) { return replace_all(info.param, "-", "_"); });

} // namespace
} // namespace assay
