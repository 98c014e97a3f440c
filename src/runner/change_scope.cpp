#include "runner/change_scope.h"

#include "runner/changed_tests.h"
#include "runner/results.h"
#include "support/line_index.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

/// A whole body counts as changed only if the function is new, or its head has changed.
bool lies_on(const LinesByFile& lines, const Mutant& mutant,
             const std::map<std::string, LineIndex>& indexes) {
  return std::ranges::any_of(mutant.edits, [&](const Edit& edit) {
    const auto changed = lines.find(edit.file);
    if (changed == lines.end()) {
      return false;
    }
    const LineIndex& index = indexes.at(edit.file);
    const std::size_t length = mutant.operator_name == "function_body" ? 0 : edit.original.size();
    const auto first = changed->second.lower_bound(index.line_of(edit.offset));
    return first != changed->second.end() && *first <= index.line_of(edit.offset + length);
  });
}

std::vector<std::size_t> mutants_on(const LinesByFile& lines, const Survey& survey) {
  std::map<std::string, LineIndex> indexes;
  for (const auto& [name, text] : survey.texts) {
    indexes.emplace(name, text);
  }
  std::vector<std::size_t> mutants;
  for (std::size_t index = 0; index < survey.plan.mutants.size(); ++index) {
    if (lies_on(lines, survey.plan.mutants[index].mutant, indexes)) {
      mutants.push_back(index);
    }
  }
  return mutants;
}

ChangeScope scope_of_code(const Campaign& campaign, const Changes& changes) {
  ChangeScope scope{.lines = changes.lines};
  std::erase_if(scope.lines,
                [&](const auto& file) { return !campaign.survey().texts.contains(file.first); });
  std::size_t count = 0;
  for (const auto& [name, lines] : scope.lines) {
    count += lines.size();
  }
  scope.mutants = mutants_on(scope.lines, campaign.survey());
  scope.description =
      count == 0
          ? fmt::format("no code under test and no test was added or altered {}", changes.origin)
          : fmt::format("{} changed {}", count_of(count, "line"), changes.origin);
  return scope;
}

ChangeScope scope_of_tests(const Campaign& campaign, const Changes& changes) {
  const std::set<TestIndex> tests = changed_tests(campaign, changes);
  const auto has_changed_test = [&](const std::vector<TestIndex>& some) {
    return std::ranges::any_of(some, [&](TestIndex test) { return tests.contains(test); });
  };
  ChangeScope scope{fmt::format("the code that is reached by {} changed {}",
                                count_of(tests.size(), "test"), changes.origin)};
  const RunResult probed = result_of_probe(campaign);
  for (const auto& [name, file] : probed.files) {
    for (const CoverageItem& item : file.lines) {
      if (has_changed_test(item.tests)) {
        scope.lines[name].insert(item.line);
      }
    }
  }
  const std::vector<std::size_t> on_lines = mutants_on(scope.lines, campaign.survey());
  for (std::size_t index = 0; index < campaign.survey().plan.mutants.size(); ++index) {
    const PointExposure* exposure = campaign.exposure_of(index);
    if (exposure != nullptr ? has_changed_test(campaign.observations().tests_in(exposure->reached))
                            : std::ranges::binary_search(on_lines, index)) {
      scope.mutants.push_back(index);
    }
  }
  return scope;
}

/// A change anywhere can take away the test that guards against a known defect.
std::vector<std::size_t> known_defects_to_run(const Campaign& campaign, const Changes& changes,
                                              const std::string& required) {
  const std::vector<PlannedMutant>& mutants = campaign.survey().plan.mutants;
  std::vector<std::size_t> defects;
  for (std::size_t index = 0; index < mutants.size(); ++index) {
    const Mutant& mutant = mutants[index].mutant;
    const bool is_required =
        !required.empty() && rank_of_evidence(mutant.evidence) <= rank_of_evidence(required);
    if (mutant.is_from_catalog() && (is_required || changes.lines.contains(catalog_file_name))) {
      defects.push_back(index);
    }
  }
  return defects;
}

} // namespace

bool may_touch_code(const Changes& changes, const Inventory& inventory) {
  const auto may_be_code = [&](const auto& file) {
    return inventory.at(file.first).is_code || contains("/" + file.first, "/include/");
  };
  return std::ranges::any_of(changes.lines, may_be_code) ||
         std::ranges::any_of(changes.removals, may_be_code);
}

ChangeScope probe_change(Campaign& campaign, const Changes& changes, const std::string& required) {
  ChangeScope scope = scope_of_code(campaign, changes);
  const std::vector<std::size_t> defects = known_defects_to_run(campaign, changes, required);
  const bool has_mutants = !campaign.counted_among(scope.mutants).empty();
  const bool is_of_tests = !has_mutants && !changed_test_files(campaign, changes).empty();
  if (!has_mutants && !is_of_tests && defects.empty()) {
    scope.description += scope.lines.empty() ? "" : ", with no mutant that counts";
    return scope;
  }
  campaign.probe(/*is_brief=*/true);
  scope = is_of_tests ? scope_of_tests(campaign, changes) : scope;
  std::set<std::size_t> mutants(scope.mutants.begin(), scope.mutants.end());
  mutants.insert(defects.begin(), defects.end());
  if (const std::size_t added = mutants.size() - scope.mutants.size(); added > 0) {
    scope.description += fmt::format("; and {} from the catalog", count_of(added, "known defect"));
  }
  scope.mutants.assign(mutants.begin(), mutants.end());
  return scope;
}

void narrow_to(const ChangeScope& scope, RunResult& result) {
  result.scope = scope.description;
  std::set<std::string> wanted;
  for (const MutantResult& one : result.mutants) {
    std::ranges::copy(edited_files(one.mutant), std::inserter(wanted, wanted.end()));
  }
  std::erase_if(result.files, [&](const auto& file) {
    return !wanted.contains(file.first) && !scope.lines.contains(file.first);
  });
  for (auto& [name, file] : result.files) {
    const auto lines = scope.lines.find(name);
    const auto is_outside = [&](const CoverageItem& item) {
      return lines == scope.lines.end() || !lines->second.contains(item.line);
    };
    std::erase_if(file.lines, is_outside);
    std::erase_if(file.branches, is_outside);
  }
}

} // namespace assay
