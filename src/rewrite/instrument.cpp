#include "rewrite/instrument.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace assay {
namespace {

/// What goes before and after the original code.
struct Wrapping {
  std::string open;
  std::string close;
};

class HookWriter {
public:
  explicit HookWriter(const PlacedHook& placed) : hook_(*placed.hook), point_(placed.point) {}

  /// `switches` are the points of the file's mutants, by offset.
  Wrapping write(const std::multimap<std::uint32_t, std::uint32_t>& switches) const {
    if (hook_.role == HookRole::guard) {
      return guard(switches);
    }
    switch (hook_.form) {
    case HookForm::body:
      return {fmt::format("if ({}) {{{}}} else {{", is_on(), hook_.code), "}"};
    case HookForm::negations:
      return {"((", fmt::format(") ? !{0} : {0})", at(point_))};
    case HookForm::entry:
    case HookForm::statement:
      return {hook_.role == HookRole::mutant ? fmt::format("if ({}) {{{}}} ", is_on(), hook_.code)
                                             : fmt::format("(void){}; ", is_on())};
    case HookForm::prefix:
      // With its own `else`, it cannot capture one that belongs to an `if` further out.
      return {fmt::format("if ({}) {{{}}} else ", is_on(), hook_.code)};
    case HookForm::condition:
      return hook_.role == HookRole::mutant ? forced_condition() : branch();
    case HookForm::value:
      return {hook_.role == HookRole::mutant ? fmt::format("({} ? ({}) : (", is_on(), hook_.code)
                                             : fmt::format("((void){}, (", is_on()),
              "))"};
    }
    return {};
  }

private:
  std::string guarded(const std::string& test) const {
    return hook_.in_constexpr ? fmt::format("(__ASSAY_LIVE && {})", test) : test;
  }

  std::string at(std::uint32_t point) const {
    return guarded(fmt::format("__ASSAY_AT({})", point));
  }

  std::string when(const std::string& differs) const {
    return guarded(fmt::format("__ASSAY_IF({}, ({}))", point_, differs));
  }

  std::string is_on() const {
    if (hook_.role == HookRole::step) {
      return guarded("__ASSAY_STEP");
    }
    return hook_.infection.empty() ? at(point_) : when(hook_.infection);
  }

  Wrapping guard(const std::multimap<std::uint32_t, std::uint32_t>& switches) const {
    std::uint32_t first = UINT32_MAX;
    std::uint32_t last = 0;
    for (auto at = switches.lower_bound(hook_.span.begin);
         at != switches.end() && at->first <= hook_.span.end; ++at) {
      first = std::min(first, at->second);
      last = std::max(last, at->second);
    }
    const std::string is_plain =
        guarded(fmt::format("__ASSAY_PLAIN({}, {})", std::min(first, last), last));
    return {fmt::format("if ({}) {{{}}} else {{", is_plain, hook_.code), "}"};
  }

  Wrapping branch() const {
    return {"((", fmt::format(") ? !{} : {})", at(point_), at(point_ + 1))};
  }

  /// The mutant makes a difference just when the original takes the other way.
  Wrapping forced_condition() const {
    return {hook_.keeps_effects ? fmt::format("((void){}, (", when("0"))
                                : fmt::format("({} ? {} : (", when("0"), hook_.code),
            hook_.code == "1" ? fmt::format(") ? 1 : {})", at(point_))
                              : fmt::format(") ? !{} : 0)", at(point_))};
  }

  const Hook& hook_;
  std::uint32_t point_;
};

/// One span that a hook goes before or around.
struct Place {
  std::size_t hook = 0;
  Span span;
};

/// Of hooks that begin at one place, statements come first, and then the widest expression. What
/// makes a truth value of an expression goes outside what must keep its type.
auto nesting_order(const Hook& hook, Span span) {
  const HookForm form = hook.form == HookForm::negations ? HookForm::condition : hook.form;
  const bool wraps = form == HookForm::condition || form == HookForm::value;
  return std::tuple(span.begin, wraps, wraps ? UINT32_MAX - span.end : 0, form, hook.role);
}

std::vector<Place> places_of(const std::vector<PlacedHook>& hooks) {
  std::vector<Place> places;
  for (std::size_t index = 0; index < hooks.size(); ++index) {
    places.push_back({index, hooks[index].hook->span});
    for (const Span operand : hooks[index].hook->operands) {
      places.push_back({index, operand});
    }
  }
  std::ranges::stable_sort(places, {}, [&](const Place& place) {
    return nesting_order(*hooks[place.hook].hook, place.span);
  });
  return places;
}

} // namespace

std::vector<PlacedHook> only_switches_of(const std::vector<std::size_t>& mutants,
                                         std::vector<PlacedHook> hooks) {
  std::erase_if(hooks, [&](const PlacedHook& one) {
    return one.hook->role != HookRole::mutant ||
           !std::ranges::binary_search(mutants, one.hook->mutant);
  });
  return hooks;
}

InstrumentedText instrument(std::string_view original, const std::vector<PlacedHook>& hooks) {
  std::multimap<std::uint32_t, std::uint32_t> switches;
  for (const auto& [hook, point] : hooks) {
    if (hook->role == HookRole::mutant && hook->form != HookForm::body) {
      switches.emplace(hook->span.begin, point);
    }
  }

  InstrumentedText result{.added = std::vector<Span>(hooks.size())};
  std::size_t copied = 0;
  std::vector<std::pair<std::uint32_t, std::string>> unclosed;
  const auto copy_up_to = [&](std::size_t offset) {
    offset = std::max(offset, copied);
    result.text += original.substr(copied, offset - copied);
    copied = offset;
  };
  const auto close_up_to = [&](std::size_t offset) {
    for (; !unclosed.empty() && unclosed.back().first <= offset; unclosed.pop_back()) {
      copy_up_to(unclosed.back().first);
      result.text += unclosed.back().second;
    }
    copy_up_to(offset);
  };
  for (const auto& [index, span] : places_of(hooks)) {
    Wrapping wrapping = HookWriter(hooks[index]).write(switches);
    close_up_to(span.begin);
    const auto start = static_cast<std::uint32_t>(result.text.size());
    result.text += " " + wrapping.open; // The space keeps `else{` from becoming `elseif`.
    result.added[index] = {start, static_cast<std::uint32_t>(result.text.size())};
    if (!wrapping.close.empty()) {
      unclosed.emplace_back(span.end, std::move(wrapping.close));
    }
  }
  close_up_to(original.size());
  return result;
}

} // namespace assay
