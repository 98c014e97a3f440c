#include "rewrite/planner.h"

#include "mutators/mutator.h"
#include "rewrite/parse.h"
#include "rewrite/plan_assembly.h"
#include "rewrite/unit_cache.h"
#include "support/parallel.h"

#include <algorithm>
#include <mutex>

namespace assay {
namespace {

ParsedUnit recall_or_parse(const Unit& unit, const PlanInput& input, UnitCache& cache) {
  if (std::optional<Findings> known = cache.recall(unit)) {
    return {std::move(*known)};
  }
  ParsedUnit parsed = parse_unit(unit, input);
  if (!parsed.failure) {
    cache.keep(unit, parsed.findings);
  }
  return parsed;
}

} // namespace

PlanOutcome make_plan(const PlanInput& input, Progress& progress) {
  Findings all;
  PlanOutcome outcome;
  std::vector<ParsedUnit> failed;
  UnitCache cache(input);
  std::mutex mutex;
  parallel_for(input.units.size(), input.jobs, [&](std::size_t index, std::size_t /*thread*/) {
    ParsedUnit parsed = recall_or_parse(input.units[index], input, cache);
    const std::scoped_lock lock(mutex);
    if (parsed.failure) {
      failed.push_back(std::move(parsed));
    } else {
      all.absorb(std::move(parsed.findings));
    }
    progress.advance();
  });
  for (const ParsedUnit& parsed : failed) {
    ParseFailure& failure = outcome.failures.emplace_back(parsed.failure.value_or(ParseFailure()));
    for (const auto& [file, readers] : parsed.findings.read_by) {
      if (input.selected.contains(file) && !all.read_by.contains(file)) {
        failure.lost_files.push_back(file);
      }
    }
  }
  for (ParsedUnit& parsed : failed) {
    all.absorb(std::move(parsed.findings));
  }
  std::ranges::sort(outcome.failures, {}, [](const ParseFailure& f) { return f.unit.file; });
  outcome.plan = assemble_plan(std::move(all), input);
  return outcome;
}

std::vector<std::string> operator_names() {
  std::vector<std::string> names;
  for (const Mutator* mutator : all_mutators()) {
    names.emplace_back(mutator->name);
  }
  names.emplace_back(pattern_operator);
  names.emplace_back(undo_operator);
  return names;
}

} // namespace assay
