#pragma once

#include "support/serializable.h"

#include <string>

namespace assay {

/// How the search for a test that kills one mutant ended. No outcome says that it is equivalent.
enum class Search {
  not_found, ///< No input that was tried makes a difference.
  found,
  unsupported, ///< No function that leads to it can be called with generated arguments.
  unconfirmed, ///< An input makes a difference, but the test that was written from it did not.
};
ASSAY_NAMED_ENUM(Search, "not_found", "found", "unsupported", "unconfirmed")

struct Witness {
  Search search = Search::not_found;
  std::string test;      ///< The source of a test case. Empty unless one was found.
  std::string reason;    ///< Why there is none.
  std::string code_hash; ///< Of the mutant's function at the time of the search.
};
ASSAY_SERIALIZABLE(Witness, search, test, reason, code_hash)

} // namespace assay
