// The prover's answers, which stand until a unit that reads the mutant's file changes.
#pragma once

#include "incremental/cache.h"

namespace assay {

class ProofReuse {
public:
  ProofReuse(Cache& cache, const ParseResult& parsed, const Inventory& inventory);

  /// Whether it is equivalent. Nothing if the prover has not been asked about it in this code.
  std::optional<bool> answer_for(const Mutant& mutant) const;
  void note(const Mutant& mutant, bool is_equivalent);
  void save() const { cached_.keep(answers_); }

private:
  Cached<ProverAnswers> cached_;
  ProverAnswers answers_;
  std::map<std::string, Version> versions_; ///< By file.
};

} // namespace assay
