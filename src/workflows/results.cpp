#include "workflows/results.h"

#include "execution/declared_tests.h"
#include "support/line_index.h"
#include "workflows/sanitizers.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

RunResult result_of_parse(const Planned& planned, const RunLog& log) {
  const ParseResult& parsed = planned.parsed;
  RunResult result{.left_out_files = parsed.left_out,
                   .warnings = log.warnings(),
                   .times = log.times(),
                   .broken_entries = planned.broken_entries,
                   .outline = project_outline(parsed)};
  for (const auto& [name, text] : parsed.texts) {
    result.files[name].text = text;
    if (const auto& functions = parsed.plan.functions; functions.contains(name)) {
      result.files[name].functions = functions.at(name);
    }
  }
  return result;
}

MutantResult undecided(const PlannedMutant& planned) {
  MutantResult result{planned.mutant};
  result.built_alone_because = planned.built_alone_because;
  if (planned.mutant.is_ignored()) {
    result.verdict = {.status = Status::ignored, .reason = planned.mutant.ignored_because};
  }
  return result;
}

CoverageItem item_for(std::uint32_t line, const std::vector<std::uint32_t>& batches,
                      const Probe& probe) {
  return {line, !batches.empty(), probe.tests_in(batches)};
}

/// Numerator and denominator both come from the hooks that are in the build.
void add_coverage(FileResult& file, const std::vector<PlacedHook>& hooks, const Probe& probe) {
  const LineIndex index(file.text);
  std::map<std::uint32_t, std::vector<std::uint32_t>> lines;
  std::multimap<std::uint32_t, std::uint32_t> branches;
  for (const auto& [hook, point] : hooks) {
    const std::uint32_t line = index.line_of(hook->span.begin);
    if (hook->role == HookRole::line) {
      std::ranges::copy(probe.points[point].reached, std::back_inserter(lines[line]));
    } else if (hook->role == HookRole::label || hook->role == HookRole::branch) {
      branches.emplace(line, point);
    }
    if (hook->role == HookRole::branch) {
      branches.emplace(line, point + 1);
    }
  }
  for (const auto& [line, batches] : lines) {
    file.lines.push_back(item_for(line, batches, probe));
  }
  for (const auto& [line, point] : branches) {
    file.branches.push_back(item_for(line, probe.points[point].reached, probe));
  }
}

void add_tests(RunResult& result, const TestSet& set) {
  std::set<std::string> names;
  for (const Test& test : set.tests) {
    result.tests.push_back(test.name);
    names.insert(test.name);
  }
  result.omitted_tests = set.omitted;
  result.tests_expected = result.tests_ran = set.tests.size();
  for (const OmittedTest& omitted : set.omitted) {
    // Some cases turn out to be disabled only as they run.
    const bool is_listed = names.contains(omitted.name) && omitted.reason != "quarantined";
    result.tests_ran -= is_listed ? 1 : 0;
    result.tests_expected -= is_listed && omitted.reason == "disabled" ? 1 : 0;
    result.tests_expected += omitted.reason == "quarantined" ? 1 : 0;
  }
}

Exposure exposure_of(std::size_t mutant, const Exposures& exposures, bool compares_values) {
  const auto reached = exposures.batches_reaching(mutant);
  if (!reached) {
    return {};
  }
  // A patch's switch is at the start of its function, and says nothing of the edited lines.
  const PointExposure* of_switch =
      exposures.plan.mutants[mutant].mutant.is_patch() ? nullptr : exposures.of_switch(mutant);
  const auto infected =
      exposures.probe.tests_in(of_switch != nullptr ? of_switch->infected : *reached);
  return {.probed = true,
          .compares_values = of_switch != nullptr && compares_values,
          .reached_by = exposures.probe.tests_in(*reached),
          .infected_by = static_cast<std::uint32_t>(infected.size())};
}

std::set<std::size_t> mutants_that_compare_values(const Plan& plan) {
  std::set<std::size_t> mutants;
  for (const auto& [file, hooks] : plan.hooks) {
    for (const Hook& hook : hooks) {
      if (hook.role == HookRole::mutant &&
          (!hook.infection.empty() || hook.form == HookForm::condition)) {
        mutants.insert(hook.mutant);
      }
    }
  }
  return mutants;
}

} // namespace

Verdict with_own_paths(Verdict verdict, const Console& console) {
  const auto rename = [&](std::string& text) { text = console.with_own_paths(std::move(text)); };
  rename(verdict.reason);
  rename(verdict.flaky_test);
  std::ranges::for_each(verdict.killed_by, rename);
  std::ranges::for_each(verdict.crashed, rename);
  return verdict;
}

RunResult result_of_listing(const Planned& planned, const RunLog& log) {
  RunResult result = result_of_parse(planned, log);
  std::ranges::transform(planned.plan().mutants, std::back_inserter(result.mutants), undecided);
  return result;
}

RunResult result_of_probe(const Probed& probed, const RunLog& log) {
  const Built& built = probed.built;
  RunResult result = result_of_parse(built, log);
  result.suites = probed.choice.suites;
  add_tests(result, probed.tests);
  result.inspected = declarations_of(probed.tests, built.declared_tests, built.parsed);
  for (const auto& [name, hooks] : built.points.hooks()) {
    add_coverage(result.files[name], hooks, probed.probe);
  }
  return result;
}

RunResult result_of_run(const Probed& probed, const Decided& decided, const Proofs& proofs,
                        const Scoring& scoring, const RunLog& log) {
  const Plan& plan = probed.built.plan();
  const std::set<std::size_t> compare_values = mutants_that_compare_values(plan);
  const bool is_sanitized = has_own_sanitizer(probed.built);
  RunResult result = result_of_probe(probed, log);
  result.engine = name_of(scoring.engine);
  result.has_matrix = scoring.matrix;
  result.chosen_from = decided.chosen_from;
  result.sample = decided.sample;
  for (const std::size_t index : decided.mutants) {
    MutantResult& one = result.mutants.emplace_back(undecided(plan.mutants[index]));
    if (const auto verdict = decided.verdicts.find(index); verdict != decided.verdicts.end()) {
      one.verdict = with_own_paths(verdict->second, log.console);
    }
    one.exposure = exposure_of(index, probed.exposures(), compare_values.contains(index));
    if (decided.sanitized.contains(index)) {
      one.sanitized = decided.sanitized.at(index);
    } else if (is_sanitized && one.verdict.status == Status::survived) {
      one.sanitized.emplace();
    }
    if (proofs.equivalent.contains(index)) {
      one.proof = proofs.equivalent.at(index);
    } else if (proofs.optimised_code.contains(index)) {
      one.optimised_code = proofs.optimised_code.at(index);
    }
  }
  return result;
}

} // namespace assay
