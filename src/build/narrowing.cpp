#include "build/narrowing.h"

namespace assay {
namespace {

fs::path mark_of_whole_build(const Planned& planned) {
  return planned.workspace->copy().folder() / "has-all-switches";
}

} // namespace

void narrow_build(Planned& planned, const std::vector<std::size_t>& mutants, CoverageScope coverage,
                  std::set<std::string> more_files) {
  const std::set<std::size_t> wanted(mutants.begin(), mutants.end());
  if (fs::exists(mark_of_whole_build(planned)) ||
      planned.counted_among({wanted.begin(), wanted.end()}).size() ==
          planned.counted_mutants().size()) {
    return;
  }
  Plan& plan = planned.parsed.plan;
  std::set<std::string> covered = std::move(more_files);
  for (const std::size_t index : mutants) {
    std::ranges::copy(edited_files(plan.mutants[index].mutant),
                      std::inserter(covered, covered.end()));
  }
  std::set<const Hook*> needless;
  for (const auto& [file, hooks] : plan.hooks) {
    const bool is_covered = coverage == CoverageScope::all || covered.contains(file);
    for (const Hook& hook : hooks) {
      if (hook.role == HookRole::mutant
              ? !wanted.contains(hook.mutant)
              : !is_covered && hook.role != HookRole::step && !marks_an_entry(hook)) {
        needless.insert(&hook);
      }
    }
  }
  planned.points.remove(needless);
  planned.is_narrowed = true;
  for (std::size_t index = 0; index < plan.mutants.size(); ++index) {
    if (!wanted.contains(index)) { // Or its point, which nothing reaches, would pass for evidence.
      plan.mutants[index].built_alone_because = "the run did not ask for it";
    }
  }
}

void note_whole_build(const Planned& planned) {
  if (!planned.is_narrowed) {
    update_file(mark_of_whole_build(planned), "");
  }
}

} // namespace assay
