// Stores each verdict as it arrives, and gives back those that an edit has not made stale.
#pragma once

#include "engine/dispatch.h"
#include "incremental/fingerprints.h"

namespace assay {

class VerdictReuse {
public:
  /// `key.shared_inputs` must be that of `fingerprints`.
  VerdictReuse(Cache& cache, VerdictKey key, const Plan& plan, Fingerprints& fingerprints)
      : cache_(cache), key_(std::move(key)), plan_(plan), fingerprints_(fingerprints) {}

  /// An `error` is never reused.
  Verdicts still_standing(const Mutants& mutants);
  /// For a mutant that `still_standing` was asked about.
  void keep(std::size_t mutant, const Decision& decision);

private:
  Cache& cache_;
  VerdictKey key_;
  const Plan& plan_;
  Fingerprints& fingerprints_;
};

} // namespace assay
