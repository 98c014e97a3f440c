// A mutant that a witness is sought for, and the trials that tell it from the original.
#pragma once

#include "witness/batch.h"
#include "witness/routes.h"

namespace assay::witness {

struct TargetMutant {
  Functions functions;     ///< Where it takes effect.
  std::uint32_t point = 0; ///< Of its switch, if it has one. Otherwise it has a `program`.
  std::string program;
  /// An input is tried on it only if it infects one of these points. If empty, every input is.
  Points signs;
};

/// A script on which a mutant does not do what the original does.
struct Kill {
  Script script;
  Outcome original;
  Outcome mutant; ///< It may be a crash or a hang.
};

/// A crash or a hang counts, but not what only a sanitizer would notice.
bool tells_apart(const Outcome& original, const Outcome& mutant);

/// For a mutant, on a script that took the original so many steps.
Job trial_of(const TargetMutant& target, const Script& script, const Outcome& original);

/// The result of running a script repeatedly, with and without the mutant. If there is no kill,
/// `ending` is that of the run, the original's or the mutant's, which is unfit for a test.
struct Confirmation {
  std::optional<Kill> kill;
  RunEnding ending = RunEnding::finished;
};
Confirmation confirm(const TargetMutant& target, const Script& script, const HarnessRunner& runner,
                     std::size_t thread);

} // namespace assay::witness
