// Runs every project in tests/projects; its README says what the comments in them mean.
#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

std::vector<std::string> fixture_names() {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(ASSAY_SOURCE_DIR "/tests/projects")) {
    if (entry.is_directory()) {
      names.insert(entry.path().filename());
    }
  }
  return {names.begin(), names.end()};
}

/// What follows `key` in a comment, by file and line.
std::map<std::pair<std::string, int>, std::string> remarks(const Scratch& scratch,
                                                           std::string_view key) {
  std::map<std::pair<std::string, int>, std::string> found;
  for (const auto& [path, content] : scratch.snapshot()) {
    int number = 0;
    for (const std::string_view line : split_lines(content)) {
      ++number;
      if (const std::size_t at = line.find(key); at != std::string_view::npos) {
        found[{relative_to(path, scratch.root()), number}] =
            trim(line.substr(0, line.find("*/", at)).substr(at + key.size()));
      }
    }
  }
  return found;
}

bool holds(std::string_view claim, const std::vector<Json>& mutants) {
  if (claim == "none") {
    return mutants.empty();
  }
  const bool any_built =
      std::ranges::any_of(mutants, [](const Json& mutant) { return mutant["method"] == "build"; });
  if (claim == "built" || claim == "switched") {
    return !mutants.empty() && any_built == (claim == "built");
  }
  return std::ranges::any_of(mutants, [&](const Json& mutant) {
    const std::string status = mutant["status"];
    return claim == status + " " + mutant.value("operator", "") ||
           claim == status + " " + mutant.value("pattern", "");
  });
}

void check_expectations(const Scratch& scratch, const Json& result) {
  const auto expectations = remarks(scratch, "expect:");
  std::map<std::pair<std::string, int>, std::vector<Json>> by_line;
  for (const Json& mutant : result["mutants"]) {
    const std::pair<std::string, int> place(mutant["file"], mutant["line"]);
    if (mutant["status"] != "ignored") {
      by_line[place].push_back(mutant);
    }
    const bool may_be_built =
        expectations.contains(place) && contains(expectations.at(place), "built");
    EXPECT_TRUE(mutant["method"] != "build" || may_be_built) << mutant;
  }
  for (const auto& [place, claims] : expectations) {
    for (const std::string_view claim : split(claims, ',')) {
      EXPECT_TRUE(holds(trim(claim), by_line[place]))
          << place.first << ":" << place.second << ": " << claim << "\n"
          << Json(by_line[place]);
    }
  }
}

void check_agreement(const Json& result, const Json& reference) {
  const auto alike = [](const std::string& status) {
    return status == "timeout" ? "killed" : status;
  };
  const auto expected = statuses(reference);
  for (const Json& mutant : result["mutants"]) {
    // A newer standard can allow more mutants.
    if (const auto status = expected.find(mutant["id"]); status != expected.end()) {
      EXPECT_EQ(alike(mutant["status"]), alike(status->second)) << mutant;
    }
  }
}

/// In each of its standards. The first call makes the reference, by building each edit.
void check_fixture(const std::string& name, const Environment& compilers, Json& reference) {
  Scratch scratch;
  scratch.copy("tests/projects/" + name);
  for (const auto& [variable, compiler] : compilers) {
    scratch.environment[variable] = compiler;
  }
  if (!fs::exists(scratch.root() / "assay.toml")) {
    scratch.configure(fs::exists(scratch.root() / "test.c") ? "$CC $CFLAGS -o test *.c"
                                                            : "$CXX $CXXFLAGS -o test *.cpp");
  }
  const std::string standards = remarks(scratch, "standards:").begin()->second;
  for (const std::string_view standard : split(standards, ' ')) {
    SCOPED_TRACE(standard);
    scratch.environment["CFLAGS"] = scratch.environment["CXXFLAGS"] =
        fmt::format("-std={} -pedantic -Wall -Wextra", standard);
    const Json fast = scratch.json("run --no-proofs");
    if (reference.is_null()) {
      scratch.link_quickly(); // The shared build has just been through the usual linker.
      reference = scratch.json("run --no-proofs --engine rebuild");
      ASSERT_EQ(fast["mutants"].size(), reference["mutants"].size());
    }
    check_agreement(fast, reference);
    check_expectations(scratch, fast);
    EXPECT_THAT(fast["warnings"].dump(), Not(HasSubstr("did not compile")));
  }
}

class Fixture : public testing::TestWithParam<std::string> {};

TEST_P(Fixture, GetsTheSameVerdictsFromBothEnginesAndCompilers) {
  Json reference;
  check_fixture(GetParam(), {}, reference);
  SCOPED_TRACE("with Clang");
  check_fixture(GetParam(), {{"CC", "clang-" LLVM_MAJOR}, {"CXX", "clang++-" LLVM_MAJOR}},
                reference);
}

INSTANTIATE_TEST_SUITE_P(Projects, Fixture, testing::ValuesIn(fixture_names()),
                         [](const auto& info) { return info.param; });

} // namespace
} // namespace assay
