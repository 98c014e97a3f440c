#include "runner/results.h"

#include "equivalence/prover.h"
#include "runner/declared_tests.h"
#include "support/line_index.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

RunResult result_of_survey(const Campaign& campaign) {
  RunResult result{.suites = campaign.options().tests.suites,
                   .left_out_files = campaign.survey().left_out,
                   .warnings = campaign.session().warnings,
                   .times = campaign.session().times};
  for (const auto& [name, text] : campaign.survey().texts) {
    result.files[name].text = text;
    if (const auto& functions = campaign.survey().plan.functions; functions.contains(name)) {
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

CoverageItem item_for(std::uint32_t line, const std::vector<std::uint32_t>& pieces,
                      const Probe& probe) {
  return {line, !pieces.empty(), probe.tests_in(pieces)};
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
  for (const auto& [line, pieces] : lines) {
    file.lines.push_back(item_for(line, pieces, probe));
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
    result.tests_ran -= omitted.reason == "skipped" && names.contains(omitted.name) ? 1 : 0;
    result.tests_expected += omitted.reason == "quarantined" ? 1 : 0;
  }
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

RunResult result_of_listing(const Campaign& campaign) {
  RunResult result = result_of_survey(campaign);
  std::ranges::transform(campaign.survey().plan.mutants, std::back_inserter(result.mutants),
                         undecided);
  return result;
}

RunResult result_of_probe(const Campaign& campaign) {
  RunResult result = result_of_survey(campaign);
  add_tests(result, campaign.tests());
  result.inspected =
      declarations_of(campaign.tests(), campaign.declared_tests(), campaign.survey());
  for (const auto& [name, hooks] : campaign.points().hooks()) {
    add_coverage(result.files[name], hooks, campaign.observations());
  }
  return result;
}

RunResult result_of_run(const Campaign& campaign, Engine engine,
                        const std::vector<std::size_t>& mutants, const Verdicts& verdicts,
                        const std::set<std::size_t>& proved) {
  const Plan& plan = campaign.survey().plan;
  const Probe& probe = campaign.observations();
  const std::set<std::size_t> compare_values = mutants_that_compare_values(plan);
  RunResult result = result_of_probe(campaign);
  result.engine = engine == Engine::fast ? "fast" : "rebuild";
  result.has_matrix = campaign.options().matrix;
  for (const std::size_t index : mutants) {
    MutantResult one = undecided(plan.mutants[index]);
    if (const auto verdict = verdicts.find(index); verdict != verdicts.end()) {
      one.verdict = verdict->second;
    }
    if (const PointExposure* exposure = campaign.exposure_of(index)) {
      one.exposure = {.probed = true,
                      .compares_values = compare_values.contains(index),
                      .reached_by = probe.tests_in(exposure->reached),
                      .infected_by =
                          static_cast<std::uint32_t>(probe.tests_in(exposure->infected).size())};
    } else if (const auto reached = campaign.pieces_reaching(one.mutant)) {
      one.exposure = {.probed = true, .reached_by = probe.tests_in(*reached)};
      one.exposure.infected_by = static_cast<std::uint32_t>(one.exposure.reached_by.size());
    }
    one.proof = proved.contains(index) ? proof_method : "";
    result.mutants.push_back(std::move(one));
  }
  return result;
}

} // namespace assay
