#include "witness/routes.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay::witness {
namespace {

/// Breadth first, and at most `most` of them.
std::vector<std::string> reached_from(const Functions& start,
                                      const std::map<std::string, Functions>& edges,
                                      std::size_t most) {
  std::vector order(start.begin(), start.end());
  Functions seen = start;
  for (std::size_t i = 0; i < order.size() && order.size() < most; ++i) {
    if (const auto next = edges.find(order[i]); next != edges.end()) {
      std::ranges::copy_if(next->second, std::back_inserter(order),
                           [&](const std::string& name) { return seen.insert(name).second; });
    }
  }
  order.resize(std::min(order.size(), most));
  return order;
}

} // namespace

Routes::Routes(const Api& api, const ScriptMaker& maker) : api_(api), maker_(maker) {
  for (const auto& [name, facts] : api.functions) {
    for (const std::string& callee : facts.callees) {
      if (api.functions.contains(callee)) {
        callers_[callee].insert(name);
        callees_[name].insert(callee);
      }
    }
  }
  for (std::uint32_t index = 0; index < api.callables.size(); ++index) {
    callables_[api.callables[index].function].push_back(index);
  }
}

std::vector<std::string> Routes::callers_of(const Functions& functions) const {
  return reached_from(functions, callers_, SIZE_MAX);
}

Callables Routes::leads_to(const Functions& functions) const {
  constexpr std::size_t enough = 12;
  Callables leads;
  const auto add = [&](const std::string& name) {
    if (const auto all = callables_.find(name); all != callables_.end()) {
      std::ranges::copy_if(all->second, std::back_inserter(leads),
                           [&](std::uint32_t index) { return maker_.can_call(index); });
    }
  };
  for (const std::string& name : callers_of(functions)) {
    if (leads.size() < enough) {
      add(name);
    }
  }
  add(fuzz_target_name);
  return leads;
}

std::string Routes::own_obstacle(const std::string& function) const {
  if (const auto all = callables_.find(function); all != callables_.end()) {
    const std::string missing = maker_.missing_object(api_.callables[all->second[0]]);
    return missing.empty() ? "a call of it does not build"
                           : fmt::format("it needs a '{}', which nothing simple makes", missing);
  }
  const auto facts = api_.functions.find(function);
  return facts != api_.functions.end() ? facts->second.why_not_callable : "";
}

std::string Routes::obstacle_to(const Functions& functions) const {
  const std::vector<std::string> callers = callers_of(functions);
  const std::string own = callers.empty() ? "" : own_obstacle(callers[0]);
  std::string text = own.empty() ? "no test can call it" : own;
  for (std::size_t i = 1;
       i < callers.size() && !text.starts_with("it takes") && !text.starts_with("it needs"); ++i) {
    const std::string obstacle = own_obstacle(callers[i]);
    if (obstacle.starts_with("it takes") || obstacle.starts_with("it needs")) {
      return fmt::format("{}, and its caller {}{}", text, callers[i], obstacle.substr(2));
    }
  }
  return text;
}

Hints Routes::hints_for(const Functions& functions, std::vector<std::string> words,
                        const std::vector<std::string>& samples) const {
  constexpr std::size_t neighbours = 16;
  constexpr std::size_t longest_word = 40;
  std::set<Number> all_numbers;
  std::set<std::string> all_words;
  std::vector<Number> numbers;
  const auto add = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      if (const auto facts = api_.functions.find(name); facts != api_.functions.end()) {
        all_numbers.insert(facts->second.numbers.begin(), facts->second.numbers.end());
        all_words.insert(facts->second.texts.begin(), facts->second.texts.end());
      }
    }
    // Constants from earlier calls of `add` go in again, so that they are drawn more often.
    numbers.insert(numbers.end(), all_numbers.begin(), all_numbers.end());
    std::ranges::copy_if(all_words, std::back_inserter(words),
                         [](const std::string& word) { return word.size() <= longest_word; });
  };
  add({functions.begin(), functions.end()});
  add(reached_from(functions, callees_, neighbours));
  add(reached_from(functions, callers_, neighbours));
  return hints_from(numbers, words, samples);
}

} // namespace assay::witness
