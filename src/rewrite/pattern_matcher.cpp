#include "rewrite/pattern_matcher.h"

#include "rewrite/pattern_edit.h"
#include "rewrite/planner.h"
#include "support/error.h"
#include "support/text.h"

#include <clang/ASTMatchers/ASTMatchFinder.h>
#include <clang/ASTMatchers/Dynamic/Parser.h>

#include <list>

namespace assay {
namespace {

using namespace clang::ast_matchers;

/// Clang's parser ends an expression at a line break.
std::string on_one_line(const std::string& code) {
  return replace_all(replace_all(code, "\r", ""), "\n", " ");
}

std::optional<internal::DynTypedMatcher> compile(const Pattern& pattern, const PatternRule& rule,
                                                 std::string& error) {
  dynamic::Diagnostics diagnostics;
  dynamic::Parser::NamedValueMap named;
  for (const auto& [name, definition] : pattern.definitions) {
    const std::string code = on_one_line(definition);
    llvm::StringRef rest = code;
    if (contains(rule.match, name) &&
        !dynamic::Parser::parseExpression(rest, &named[name], &diagnostics)) {
      error = fmt::format("in the definition of '{}', {}", name, diagnostics.toString());
      return std::nullopt;
    }
  }
  const std::string code = on_one_line(rule.match);
  llvm::StringRef rest = code;
  auto matcher = dynamic::Parser::parseMatcherExpression(rest, nullptr, &named, &diagnostics);
  if (!matcher) {
    error = diagnostics.toString();
  } else if (!matcher->canConvertTo<clang::Stmt>()) {
    error = "it must match a statement or an expression";
    return std::nullopt;
  }
  return matcher;
}

class Collector : public MatchFinder::MatchCallback {
public:
  Collector(const Pattern& pattern, const PatternRule& rule, std::vector<PatternMatch>& matches)
      : pattern_(pattern), rule_(rule), matches_(matches) {}

  void run(const MatchFinder::MatchResult& result) override {
    const auto& bound = result.Nodes.getMap();
    matches_.push_back({pattern_, rule_, {bound.begin(), bound.end()}});
  }

  std::optional<clang::TraversalKind> getCheckTraversalKind() const override {
    return clang::TK_IgnoreUnlessSpelledInSource;
  }

private:
  const Pattern& pattern_;
  const PatternRule& rule_;
  std::vector<PatternMatch>& matches_;
};

/// A misspelt name would otherwise only make a rule match nothing.
void check_bound_names(const Pattern& pattern, const PatternRule& rule) {
  std::string code = rule.match;
  for (const auto& [name, definition] : pattern.definitions) {
    code += definition;
  }
  std::erase_if(code, [](char letter) { return llvm::isSpace(letter); });
  for (const std::string& name : names_used_by(rule)) {
    if (name != pattern_target && !contains(code, fmt::format(".bind(\"{}\")", name))) {
      throw bad_input("{0}: pattern '{1}' uses '{2}', which its 'match' does not bind.\n"
                      "Add .bind(\"{2}\") to a matcher, or correct the name.",
                      rule.place, pattern.id, name);
    }
  }
}

} // namespace

struct PatternMatcher::Rules {
  std::vector<PatternMatch> matches;
  std::list<Collector> collectors;
  MatchFinder finder;
};

PatternMatcher::PatternMatcher(const std::vector<Pattern>& patterns)
    : rules_(std::make_unique<Rules>()) {
  for (const Pattern& pattern : patterns) {
    for (const PatternRule& rule : pattern.rules) {
      std::string ignored;
      if (const auto matcher = compile(pattern, rule, ignored)) {
        rules_->finder.addDynamicMatcher(
            *matcher, &rules_->collectors.emplace_back(pattern, rule, rules_->matches));
      }
    }
  }
}

PatternMatcher::~PatternMatcher() = default;

std::vector<PatternMatch> PatternMatcher::match(const clang::Stmt& node,
                                                const clang::ASTContext& ast) {
  // Matchers keep their mode of traversal in the context, and put it back.
  rules_->finder.match(node, const_cast<clang::ASTContext&>(ast));
  for (PatternMatch& match : rules_->matches) {
    match.nodes.try_emplace(pattern_target, clang::DynTypedNode::create(node));
  }
  return std::exchange(rules_->matches, {});
}

void check_patterns(const std::vector<Pattern>& patterns) {
  for (const Pattern& pattern : patterns) {
    for (const PatternRule& rule : pattern.rules) {
      if (std::string error; !compile(pattern, rule, error)) {
        throw bad_input("{}: the 'match' of pattern '{}' cannot be used: {}\n"
                        "It must be an AST matcher, as clang-query takes them.",
                        rule.place, pattern.id, printable(error));
      }
      check_bound_names(pattern, rule);
    }
  }
}

} // namespace assay
