#include "workflows/change/changed_tests.h"

#include "execution/declared_tests.h"
#include "project/file_roles.h"
#include "rewrite/tokens.h"
#include "support/glob.h"
#include "support/line_index.h"
#include "support/text.h"

#include <algorithm>
#include <span>

namespace assay {
namespace {

using Tokens = std::span<const CodeToken>;

/// The number of tokens from an opening bracket to the one that closes it, both included.
std::size_t length_of_group(Tokens tokens) {
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    depth += tokens[i].text == "(" || tokens[i].text == "{" ? 1 : 0;
    depth -= tokens[i].text == ")" || tokens[i].text == "}" ? 1 : 0;
    if (depth <= 0) {
      return i + 1;
    }
  }
  return tokens.size();
}

/// `head` is the macro and its arguments.
std::vector<std::string> names_in(Tokens head) {
  const auto title = std::ranges::find_if(
      head, [](const CodeToken& token) { return token.text.starts_with('"'); });
  if (head[0].text.starts_with("BOOST_")) {
    return {std::string(head[2].text)};
  }
  if (title != head.end()) {
    return {replace_all(title->text.substr(1, title->text.size() - 2), "\\\"", "\"")};
  }
  return {std::string(head[2].text), std::string(head[head.size() - 2].text)};
}

/// Lines with code that is not a directive: a new case often brings an `#include` along.
std::set<std::uint32_t> changed_code_lines(const std::string& name, const std::string& text,
                                           const Changes& changes, bool with_directives) {
  std::set<std::uint32_t> lines;
  if (const auto removals = changes.removals.find(name); removals != changes.removals.end()) {
    lines = removals->second;
  }
  const auto changed = changes.lines.find(name);
  const LineIndex index(text);
  for (const CodeToken& token :
       changed != changes.lines.end() ? tokens_of(text) : std::vector<CodeToken>()) {
    for (std::uint32_t line = index.line_of(token.span.begin);
         line <= index.line_of(token.span.end - 1); ++line) {
      if (changed->second.contains(line) && (with_directives || !token.in_directive)) {
        lines.insert(line);
      }
    }
  }
  return lines;
}

std::set<TestIndex> tests_called(const std::vector<DeclaredCase>& cases, const TestSet& set) {
  std::set<TestIndex> tests;
  for (TestIndex test = 0; test < set.tests.size(); ++test) {
    if (std::ranges::any_of(cases, [&](const DeclaredCase& one) {
          return one.is_called(set.tests[test].case_name);
        })) {
      tests.insert(test);
    }
  }
  return tests;
}

std::set<TestIndex> tests_built_from(const std::string& name, const Probed& probed) {
  const ParseResult& parsed = probed.built.parsed;
  const TestSet& set = probed.tests;
  std::set<TestIndex> tests;
  std::set<TestIndex> all;
  for (const TestBatch& group : set.groups) {
    all.insert(group.tests.begin(), group.tests.end());
    if (is_built_into(name, set.programs[group.program].command, parsed)) {
      tests.insert(group.tests.begin(), group.tests.end());
    }
  }
  return tests.empty() ? all : tests;
}

} // namespace

bool DeclaredCase::is_called(std::string_view case_name) const {
  if (names.size() == 2) { // GoogleTest: Prefix/Suite/0.Name/Parameter
    const std::size_t dot = std::min(case_name.find('.'), case_name.size());
    return contains(fmt::format("/{}/", case_name.substr(0, dot)), "/" + names[0] + "/") &&
           fmt::format("{}/", case_name.substr(dot)).starts_with("." + names[1] + "/");
  }
  const std::string& name = names[0];
  return any_name_matches({"Scenario: " + name, "*Scenario: " + name, name + " - *", name + "<*",
                           "*/" + name, "*/" + name + "<*", "*" + name + "/_*"},
                          case_name) ||
         case_name == name;
}

std::vector<DeclaredCase> declared_cases(const std::string& text) {
  static const std::vector<std::string> macros{"TEST",         "TEST_F",       "TEST_P",
                                               "TYPED_TEST",   "TYPED_TEST_P", "*TEST_CASE",
                                               "*TEST_CASE_*", "SCENARIO*"};
  const std::vector<CodeToken> tokens = tokens_of(text);
  const LineIndex index(text);
  std::vector<DeclaredCase> cases;
  for (Tokens rest = tokens; rest.size() > 4; rest = rest.subspan(1)) {
    if (rest[1].text != "(" || rest[0].in_directive || !any_name_matches(macros, rest[0].text)) {
      continue;
    }
    const std::size_t head = 1 + length_of_group(rest.subspan(1));
    if (head > 3 && head < rest.size() && rest[head].text == "{") {
      const CodeToken& last = rest[head + length_of_group(rest.subspan(head)) - 1];
      cases.push_back({names_in(rest.first(head)), index.line_of(rest[0].span.begin),
                       index.line_of(last.span.begin)});
    }
  }
  return cases;
}

std::vector<std::string> changed_test_files(const Planned& planned, const Changes& changes) {
  const ParseResult& parsed = planned.parsed;
  std::vector<std::string> files;
  for (const auto& [name, reason] : parsed.left_out) {
    if (reason == name_of(FileRole::test) && parsed.plan.read_by.contains(name) &&
        !changed_code_lines(name, planned.workspace->project().inventory.at(name).content, changes,
                            true)
             .empty()) {
      files.push_back(name);
    }
  }
  return files;
}

std::set<TestIndex> changed_tests(const Probed& probed, const Changes& changes) {
  std::set<TestIndex> tests;
  for (const std::string& name : changed_test_files(probed.built, changes)) {
    const std::string& text = probed.built.workspace->project().inventory.at(name).content;
    std::set<std::uint32_t> outside = changed_code_lines(name, text, changes, false);
    const std::vector<DeclaredCase> all = declared_cases(text);
    std::vector<DeclaredCase> edited;
    for (const DeclaredCase& one : all) {
      if (std::erase_if(outside, [&](std::uint32_t line) {
            return one.first_line <= line && line <= one.last_line;
          }) > 0) {
        edited.push_back(one);
      }
    }
    std::set<TestIndex> found =
        tests_called(outside.empty() && !edited.empty() ? edited : all, probed.tests);
    tests.merge(found.empty() ? tests_built_from(name, probed) : std::move(found));
  }
  return tests;
}

} // namespace assay
