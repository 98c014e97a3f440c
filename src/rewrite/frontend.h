// Runs Clang on one unit, as the user's compiler would see it.
#pragma once

#include "rewrite/planner.h"

#include <clang/Frontend/FrontendAction.h>

#include <functional>

namespace assay {

using ActionMaker = std::function<std::unique_ptr<clang::FrontendAction>()>;

/// Shows Clang `input.texts` in place of the files on disk. Returns the errors, if there are any.
/// If the unit fails as its own compiler sees it, a second action gets it as Clang does.
/// Safe to call from several threads at once.
std::optional<std::string> run_frontend(const Unit& unit, const PlanInput& input,
                                        const ActionMaker& make_action,
                                        const std::vector<std::string>& more_flags = {});

/// Clang, LLVM and the walkers recurse on long expressions. `work` must not throw.
void with_deep_stack(const std::function<void()>& work);

} // namespace assay
