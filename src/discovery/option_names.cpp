#include "discovery/option_names.h"

#include "support/glob.h"
#include "support/mapped.h"
#include "support/regex.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

using Words = std::vector<std::string>;

/// In small letters, from `snake_case`, `CamelCase` or a sentence.
Words words_of(std::string_view text) {
  static const Regex word = search_for("[A-Z]+(?![a-z])|[A-Z]?[a-z]+");
  return mapped(word.find_all(text), to_lower);
}

bool any_word(const Words& words, const Words& patterns) {
  return std::ranges::any_of(
      words, [&](const std::string& word) { return any_name_matches(patterns, word); });
}

Purpose purpose_of_tests(const Words& words, std::string_view project) {
  static const Words plain{"build",      "enable",   "enabled", "with",    "include",   "compile",
                           "use",        "make",     "opt",     "option",  "package",   "unit",
                           "suite",      "programs", "disable", "skip",    "no",        "without",
                           "self",       "test",     "tests",   "testing", "unittest*", "testsuite",
                           "buildtest*", "selftest*"};
  static const Words unwanted{
      "fuzz*",     "perf*",   "bench*",   "valgrind", "mem*",     "cov*",   "gcov",      "install*",
      "long",      "slow",    "stress",   "speed",    "network*", "online", "cuda",      "gpu",
      "interact*", "*san",    "sanitiz*", "werror",   "download", "system", "external",  "gtest",
      "gmock",     "catch*",  "doctest",  "ctest",    "python*",  "java*",  "fortran",   "mpi",
      "android",   "verbose", "debug",    "only",     "run*",     "latest", "*installed"};
  if (any_word(words, unwanted) ||
      !any_word(words, {"test", "tests", "testing", "unittest*", "testsuite", "*buildtest*",
                        "selftest*", "*tests"})) {
    return Purpose::other;
  }
  const auto is_plain = [&](const std::string& word) {
    return &word == &words.front() || any_name_matches(plain, word) ||
           contains(to_lower(project), word);
  };
  return std::ranges::all_of(words, is_plain) ? Purpose::main_tests : Purpose::some_tests;
}

} // namespace

OptionMeaning meaning_of_option(std::string_view name, std::string_view project,
                                std::string_view description) {
  static const Words negations{"disable", "skip", "no", "without"};
  static const Words own_copies{"download", "fetch", "bundled", "vendored", "internal", "embedded"};
  const Words words = words_of(name);
  const bool is_negated = any_word(words, negations);
  if (any_word(words, {"gtest", "googletest", "gmock", "catch", "doctest", "cmocka"})) {
    if (any_word(words, own_copies)) {
      return {Purpose::system_framework, !is_negated};
    }
    if (any_word(words, {"system", "external", "installed"})) {
      return {Purpose::system_framework, is_negated};
    }
  }
  if (any_word(words, {"doc", "docs", "documentation", "doxygen", "man", "manpage*", "manual",
                       "example*", "sample*", "demo*", "bench*", "fuzz*", "introspection"})) {
    return {Purpose::extras, is_negated};
  }
  const Purpose by_name = purpose_of_tests(words, project);
  const Words all = words_of(std::string(name) + " " + std::string(description));
  if (by_name == Purpose::other && !any_word(all, negations) &&
      purpose_of_tests(all, project) != Purpose::other) {
    return {Purpose::described_tests};
  }
  return {by_name, is_negated};
}

/// `test` comes before `check`, which outside Automake is often a linter.
int rank_of_test_target(std::string_view name) {
  static const Words names{"test",       "check",          "run?test", "run?tests", "runtest",
                           "runtests",   "tests",          "unittest", "unittests", "unit?test",
                           "unit?tests", "run?unit?test*", "test?all", "selftest",  "regress"};
  const auto found = std::ranges::find_if(
      names, [&](const std::string& pattern) { return name_matches(pattern, to_lower(name)); });
  return found != names.end() ? static_cast<int>(found - names.begin()) : -1;
}

} // namespace assay
