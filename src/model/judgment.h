#pragma once

#include <string>

namespace assay {

/// What a person has decided about a mutant that no test detects.
struct Judgment {
  bool equivalent = false; ///< Otherwise killable.
  std::string reason;
  std::string author;
  std::string date;
  std::string mutant;    ///< In words, for whoever reads the file.
  std::string code_hash; ///< Of the function as it was judged.

  std::string verdict() const { return equivalent ? "equivalent" : "killable"; }
  bool operator==(const Judgment&) const = default;
};

/// How a judgment fares against the code and the tests as they are now.
enum class Standing {
  holds,
  needs_review, ///< Its function has changed.
  overruled,    ///< It says equivalent, and a test detects the mutant.
};

inline std::string name_of(Standing standing) {
  if (standing == Standing::holds) {
    return "holds";
  }
  return standing == Standing::needs_review ? "needs_review" : "overruled";
}

} // namespace assay
