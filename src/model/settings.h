// The part of the configuration that decides which mutants there are.
#pragma once

#include "model/pattern.h"

#include <string>
#include <vector>

namespace assay {

/// Where a constant that cannot be switched is worth a build for each of its mutants.
enum class ConstantScope { none, sources, all };

struct MutationSettings {
  std::vector<std::string> operators; ///< Empty for all.
  /// Globs on the names of functions and macros, added to the built-in ones.
  std::vector<std::string> logging;
  std::vector<std::string> assertions;
  std::vector<std::string> capacity_hints;
  /// Globs on names that are mutated even though a filter matches them.
  std::vector<std::string> keep;
  ConstantScope constants = ConstantScope::sources;
  std::vector<Pattern> patterns;
};
ASSAY_SERIALIZABLE(MutationSettings, operators, logging, assertions, capacity_hints, keep,
                   constants, patterns)

} // namespace assay
