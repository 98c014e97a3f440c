// Finds the hooks that keep an instrumented build from compiling.
#pragma once

#include "execution/point_table.h"
#include "rewrite/instrument.h"

#include <functional>
#include <optional>

namespace assay {

using HookSet = std::set<const Hook*>;

/// Where the hooks of one file stand in its instrumented text.
struct Layout {
  std::vector<PlacedHook> hooks;
  InstrumentedText instrumented;
};

/// By the files' names in the project.
using Layouts = std::map<std::string, Layout>;

/// One try at compiling.
struct Attempt {
  bool succeeded = false;
  std::string diagnostics;
  Layouts layouts;
};

struct Blamer {
  /// Compiles with all hooks but those given.
  std::function<Attempt(const HookSet& without)> attempt;
  /// The project's name for a path in a diagnostic.
  std::function<std::string(const std::string&)> name_of;
};

/// The hooks among `suspects` without which it compiles: those that the diagnostics point at, or
/// else those that bisection finds. Nothing if it fails without any of them.
std::optional<HookSet> find_culprits(const std::vector<const Hook*>& suspects,
                                     const Blamer& blamer);

/// Whether a linker's complaint in a build's output names this source file or its object.
bool is_named_by_linker(const std::string& file, std::string_view output);

} // namespace assay
