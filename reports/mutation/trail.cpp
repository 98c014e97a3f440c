#include "reports/mutation/trail.h"

#include <fmt/format.h>

namespace assay {
namespace {

std::string with_values(const Difference& difference) {
  return fmt::format("{} is {} in the original, and {} with the mutant", difference.what,
                     difference.original, difference.mutated);
}

std::string advice_for(const Trail& trail) {
  if (trail.held) {
    return "The test passes with both: assert that value.";
  }
  if (trail.output) {
    return "The test passes with both: check that output.";
  }
  if (trail.effect && !trail.leaving) {
    return "Nothing that it returns or leaves behind was seen to differ: add an input for which "
           "that does.";
  }
  if (trail.leaving) {
    return "No value that the test holds was seen to differ: read that state through the interface "
           "and assert it, or add an input for which it matters.";
  }
  return "Add an input for which it does, or judge the mutant equivalent.";
}

OrderedJson json_of(const std::optional<Difference>& difference) {
  if (!difference) {
    return nullptr;
  }
  return {{"what", difference->what},
          {"file", difference->file},
          {"line", difference->line},
          {"original", difference->original},
          {"mutated", difference->mutated}};
}

} // namespace

std::vector<std::string> describe_trail(const Trail& trail) {
  std::vector<std::string> lines;
  const std::string test = (trail.is_cut_short ? "the first part of " : "") + trail.test;
  if (trail.leaving) {
    lines.push_back(
        fmt::format("In {}, it leaves the function: {}.", test, with_values(*trail.leaving)));
  } else if (trail.effect) {
    lines.push_back(fmt::format("In {}, the function first differs in {}, at {}:{}.", test,
                                trail.effect->what, trail.effect->file, trail.effect->line));
  } else if (!trail.held && !trail.output) {
    lines.push_back(fmt::format(
        "In {}, it never leaves the function: its results, calls and writes are the same.", test));
  }
  if (trail.output) {
    lines.push_back(fmt::format("Line {} of {}.", trail.output->line, with_values(*trail.output)));
  }
  if (trail.held) {
    lines.push_back(fmt::format("It reaches {} at {}:{}: {}.", lines.empty() ? test : "the test",
                                trail.held->file, trail.held->line, with_values(*trail.held)));
  }
  lines.push_back(advice_for(trail));
  return lines;
}

OrderedJson json_of(const Trail& trail) {
  return {{"test", trail.test},
          {"effect", json_of(trail.effect)},
          {"leaving", json_of(trail.leaving)},
          {"output", json_of(trail.output)},
          {"held", json_of(trail.held)},
          {"cut_short", trail.is_cut_short}};
}

} // namespace assay
