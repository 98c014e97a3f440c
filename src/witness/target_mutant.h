// A mutant that a witness is sought for, and the trials that tell it from the original.
#pragma once

#include "witness/batch.h"
#include "witness/routes.h"

namespace assay::witness {

struct TargetMutant {
  Functions functions;     ///< Where it takes effect.
  std::uint32_t point = 0; ///< Of its switch, if it has one. Otherwise it has a `program`.
  std::string program;
  /// The points that tell of an input which it could affect. With none, every input may.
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

/// Runs the script again and again, with and without the mutant. The outcome is the original's or
/// the mutant's, whichever would not do for a test.
struct Confirmation {
  std::optional<Kill> kill;
  RunEnding ending = RunEnding::finished;
};
Confirmation confirm(const TargetMutant& target, const Script& script, const HarnessRunner& runner,
                     std::size_t thread);

} // namespace assay::witness
