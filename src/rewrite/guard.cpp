#include "rewrite/guard.h"

#include "rewrite/instrument.h"
#include "rewrite/tokens.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

/// Nothing if a literal spans lines, or a directive needs one of its own.
std::optional<std::string> as_one_line(const std::string& code) {
  std::string line;
  std::uint32_t end = 0;
  for (const CodeToken& token : tokens_of(code)) {
    if (token.in_directive || contains(token.text, "\n")) {
      return std::nullopt;
    }
    line += token.span.begin == end ? "" : " ";
    line += token.text;
    end = token.span.end;
  }
  return line;
}

bool stays_in_its_braces(const std::string& code) {
  int depth = 0;
  return std::ranges::all_of(tokens_of(code),
                             [&](const CodeToken& token) {
                               depth += (token.text == "{" ? 1 : 0) - (token.text == "}" ? 1 : 0);
                               return depth >= 0;
                             }) &&
         depth == 0;
}

/// With its step counters, so that an endless loop is stopped at the same point in either body.
std::string plain_copy(std::string_view text, Span body, std::vector<Hook> steps) {
  std::vector<PlacedHook> placed;
  for (Hook& step : steps) {
    step.span = {step.span.begin - body.begin, step.span.end - body.begin};
    placed.push_back({&step});
  }
  return as_one_line(instrument(text.substr(body.begin, body.end - body.begin), placed).text)
      .value_or("");
}

/// The plain copy of a body. Empty if the function is better off without a guard.
std::string copy_for(Span body, const std::multimap<std::uint32_t, const Hook*>& by_offset,
                     const std::string& text) {
  constexpr std::size_t fewest_switches = 2;
  std::size_t switches = 0;
  std::vector<Hook> steps;
  for (auto at = by_offset.lower_bound(body.begin); at != by_offset.end() && at->first < body.end;
       ++at) {
    const Hook& hook = *at->second;
    switches += hook.role == HookRole::mutant ? 1 : 0;
    if (hook.role == HookRole::step && hook.form != HookForm::entry) {
      steps.push_back(hook);
    }
  }
  return switches < fewest_switches ? "" : plain_copy(text, body, std::move(steps));
}

} // namespace

void complete_guards(std::vector<Hook>& hooks, const std::string& text,
                     const std::set<std::uint32_t>& unique) {
  std::multimap<std::uint32_t, const Hook*> by_offset;
  for (const Hook& hook : hooks) {
    by_offset.emplace(hook.span.begin, &hook);
  }
  for (Hook& hook : hooks) {
    const auto next = unique.lower_bound(hook.span.begin);
    if (hook.role == HookRole::guard) {
      const bool can_be_copied = next == unique.end() || *next >= hook.span.end;
      const std::string copy = can_be_copied ? copy_for(hook.span, by_offset, text) : "";
      hook.code = copy.empty() ? "" : hook.code + copy;
    }
  }
  std::erase_if(hooks,
                [](const Hook& hook) { return hook.role == HookRole::guard && hook.code.empty(); });
}

std::optional<Hook> second_body(const Hook& guard, const std::string& body) {
  const std::optional<std::string> line = as_one_line(body);
  if (!line || guard.in_constexpr || !stays_in_its_braces(body)) {
    return std::nullopt;
  }
  const std::size_t labels = guard.code.starts_with("__label__ ") ? guard.code.find(';') + 1 : 0;
  return Hook{HookRole::mutant, HookForm::body, guard.span, guard.code.substr(0, labels) + *line};
}

} // namespace assay
