#include "workflows/change/change_scope.h"

#include "build/narrowing.h"
#include "project/git.h"
#include "support/line_index.h"
#include "support/text.h"
#include "support/user_files.h"
#include "workflows/change/changed_tests.h"
#include "workflows/results.h"

#include <algorithm>
#include <ranges>

namespace assay {
namespace {

/// A whole body counts as changed only if the function is new, or its head has changed.
bool lies_on(const LinesByFile& lines, const Mutant& mutant,
             const std::map<std::string, LineIndex>& indexes) {
  return mutant.is_undone_hunk() || std::ranges::any_of(mutant.edits, [&](const Edit& edit) {
           const auto changed = lines.find(edit.file);
           if (changed == lines.end()) {
             return false;
           }
           const LineIndex& index = indexes.at(edit.file);
           const std::size_t length =
               mutant.operator_name == "function_body" ? 0 : edit.original.size();
           const auto first = changed->second.lower_bound(index.line_of(edit.offset));
           return first != changed->second.end() && *first <= index.line_of(edit.offset + length);
         });
}

std::vector<std::size_t> mutants_on(const LinesByFile& lines, const ParseResult& parsed) {
  std::map<std::string, LineIndex> indexes;
  for (const auto& [name, text] : parsed.texts) {
    indexes.emplace(name, text);
  }
  std::vector<std::size_t> mutants;
  for (std::size_t index = 0; index < parsed.plan.mutants.size(); ++index) {
    if (lies_on(lines, parsed.plan.mutants[index].mutant, indexes)) {
      mutants.push_back(index);
    }
  }
  return mutants;
}

ChangeScope scope_of_code(const Planned& planned, const Changes& changes) {
  ChangeScope scope{.lines = changes.lines};
  std::erase_if(scope.lines,
                [&](const auto& file) { return !planned.parsed.texts.contains(file.first); });
  std::size_t count = 0;
  for (const auto& [name, lines] : scope.lines) {
    count += lines.size();
  }
  scope.mutants = mutants_on(scope.lines, planned.parsed);
  if (count > 0) {
    scope.description = count_of(count, "line") + " changed";
  } else {
    scope.description = scope.mutants.empty()
                            ? "no code under test and no test was added or altered"
                            : "code was removed";
  }
  scope.description += " " + changes.origin;
  return scope;
}

bool is_only_of_tests(const ChangeScope& of_code, const Planned& planned, const Changes& changes) {
  return planned.counted_among(of_code.mutants).empty() &&
         !changed_test_files(planned, changes).empty();
}

ChangeScope scope_of_tests(const Probed& probed, const Changes& changes, const RunLog& log) {
  const std::set<TestIndex> tests = changed_tests(probed, changes);
  const auto has_changed_test = [&](const std::vector<TestIndex>& some) {
    return std::ranges::any_of(some, [&](TestIndex test) { return tests.contains(test); });
  };
  ChangeScope scope{fmt::format("the code that is reached by {} changed {}",
                                count_of(tests.size(), "test"), changes.origin)};
  const RunResult coverage = result_of_probe(probed, log);
  for (const auto& [name, file] : coverage.files) {
    for (const CoverageItem& item : file.lines) {
      if (has_changed_test(item.tests)) {
        scope.lines[name].insert(item.line);
      }
    }
  }
  const std::vector<std::size_t> on_lines = mutants_on(scope.lines, probed.built.parsed);
  for (std::size_t index = 0; index < probed.built.parsed.plan.mutants.size(); ++index) {
    const PointExposure* exposure = probed.exposures().of_switch(index);
    if (exposure != nullptr ? has_changed_test(probed.probe.tests_in(exposure->reached))
                            : std::ranges::binary_search(on_lines, index)) {
      scope.mutants.push_back(index);
    }
  }
  return scope;
}

/// A change anywhere can take away the test that guards against a known defect.
std::vector<std::size_t> known_defects_to_run(const Planned& planned, const Changes& changes,
                                              const std::string& required) {
  const std::vector<PlannedMutant>& mutants = planned.parsed.plan.mutants;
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

Changes read_changes(const ChangeSource& source, const LockedProject& project, Console& console) {
  if (source.revision) {
    return changes_in(
        Git(project.root).changes_since(*source.revision, project.state_folder() / "git"),
        project.inventory, "since " + *source.revision);
  }
  const std::string& name = *source.patch_file;
  Patch patch = parse_patch(name, read_named_file(name));
  strip_paths(patch, project.root);
  for (const FilePatch& file : patch.files) {
    if (!file.is_deleted && !project.inventory.contains(file.path) &&
        (is_source_file(file.path) || is_header_file(file.path))) {
      console.warn(fmt::format("the patch changes {}, which is not in this project.", file.path));
    }
  }
  return changes_in(patch, project.inventory,
                    "in " + (name == "-" ? "the patch" : fs::path(name).filename().string()));
}

bool may_touch_code(const Changes& changes, const Inventory& inventory) {
  const auto may_be_code = [&](const auto& file) {
    return inventory.at(file.first).is_code || contains("/" + file.first, "/include/");
  };
  return std::ranges::any_of(changes.lines, may_be_code) ||
         std::ranges::any_of(changes.removals, may_be_code);
}

void require_parsed(const Planned& planned, const Changes& changes) {
  for (const std::string& name : planned.plan().unparsed) {
    if (changes.lines.contains(name) || changes.removals.contains(name)) {
      throw refusal(
          "no result, since the change is to {0}, which Clang cannot parse.\nMend that as "
          "the warning says, or add {0} to 'exclude' in assay.toml.",
          name);
    }
  }
}

std::optional<std::string> why_nothing_to_score(const Planned& planned, const Changes& changes,
                                                const std::string& required) {
  const ChangeScope scope = scope_of_code(planned, changes);
  if (!planned.counted_among(scope.mutants).empty() ||
      !changed_test_files(planned, changes).empty() ||
      !known_defects_to_run(planned, changes, required).empty()) {
    return std::nullopt;
  }
  return scope.description + (scope.lines.empty() ? "" : ", with no mutant that counts");
}

void narrow_build_to_change(Planned& planned, const Changes& changes, const std::string& required) {
  ChangeScope scope = scope_of_code(planned, changes);
  if (!is_only_of_tests(scope, planned, changes)) {
    std::ranges::copy(known_defects_to_run(planned, changes, required),
                      std::back_inserter(scope.mutants));
    const auto files = std::views::keys(scope.lines);
    narrow_build(planned, scope.mutants, CoverageScope::of_their_files,
                 {files.begin(), files.end()});
  }
}

ChangeScope scope_of_change(const Probed& probed, const Changes& changes,
                            const std::string& required, const RunLog& log) {
  const Built& built = probed.built;
  ChangeScope scope = scope_of_code(built, changes);
  if (is_only_of_tests(scope, built, changes)) {
    scope = scope_of_tests(probed, changes, log);
  }
  const std::vector<std::size_t> defects = known_defects_to_run(built, changes, required);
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
