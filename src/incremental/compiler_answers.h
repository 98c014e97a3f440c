// What the prover or the user's compiler has said of each mutant. That stands until a unit that
// reads the mutant's file changes.
#pragma once

#include "incremental/cache.h"

namespace assay {

class CompilerAnswers {
public:
  CompilerAnswers(Cached<StoredAnswers> cached, const ParseResult& parsed,
                  const Inventory& inventory);

  /// Nothing if it has not been asked about in this code.
  std::optional<std::string> answer_for(const Mutant& mutant) const;
  void note(const Mutant& mutant, std::string answer);
  void save() const { cached_.keep(answers_); }

private:
  Cached<StoredAnswers> cached_;
  StoredAnswers answers_;
  std::map<std::string, Version> versions_; ///< By file.
};

} // namespace assay
