// Runs Clang on one unit, as the user's compiler would see it.
#pragma once

#include "rewrite/branch_check.h"
#include "rewrite/planner.h"

#include <clang/Frontend/FrontendAction.h>

#include <functional>

namespace assay {

using ActionMaker = std::function<std::unique_ptr<clang::FrontendAction>()>;

struct FrontendOutcome {
  std::optional<std::string> errors;
  /// If Clang could parse the unit only by taking other branches than its compiler does: where, and
  /// what the errors were.
  Misreadings misreadings;
  std::string cause;
};

/// Shows Clang `input.texts` in place of the files on disk. It may take several actions to find a
/// way to parse the unit, and the last one counts. Safe to call from several threads at once.
FrontendOutcome run_frontend(const Unit& unit, const PlanInput& input,
                             const ActionMaker& make_action,
                             const std::vector<std::string>& more_flags = {});

/// Clang, LLVM and the walkers recurse on long expressions. `work` must not throw.
void with_deep_stack(const std::function<void()>& work);

} // namespace assay
