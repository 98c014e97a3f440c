#include "rewrite/guard.h"

#include "rewrite/instrument.h"
#include "rewrite/tokens.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

/// With its step counters, so that an endless loop is stopped at the same point in either body.
std::string plain_copy(std::string_view text, Span body, std::vector<Hook> steps) {
  std::vector<PlacedHook> placed;
  for (Hook& step : steps) {
    step.span = {step.span.begin - body.begin, step.span.end - body.begin};
    placed.push_back({&step});
  }
  const std::string code = instrument(text.substr(body.begin, body.end - body.begin), placed).text;
  std::string line;
  std::uint32_t end = 0;
  for (const CodeToken& token : tokens_of(code)) {
    line += token.span.begin == end ? "" : " ";
    line += token.text;
    end = token.span.end;
  }
  return line;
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
  const std::string copy =
      switches < fewest_switches ? "" : plain_copy(text, body, std::move(steps));
  return contains(copy, "\n") ? "" : copy;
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
    if (hook.role == HookRole::guard && (next == unique.end() || *next >= hook.span.end)) {
      hook.code = copy_for(hook.span, by_offset, text);
    }
  }
  std::erase_if(hooks,
                [](const Hook& hook) { return hook.role == HookRole::guard && hook.code.empty(); });
}

} // namespace assay
