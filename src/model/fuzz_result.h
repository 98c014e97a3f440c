#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

/// The failures of one cause.
struct FailureGroup {
  std::string cause;
  std::string input; ///< The shortest that was found.
  std::string shrunk;
  std::string error; ///< What the program printed for the shrunk input.
  std::size_t count = 0;
  bool is_known = false;    ///< An input from the ledger still fails with this cause.
  bool is_unsteady = false; ///< The failure did not recur on a second run.
};

struct FuzzResult {
  std::string name;
  std::string engine; ///< "assay", "libFuzzer", or "replay" if no input was generated.
  std::uint64_t seed = 0;
  std::string ledger;
  // Of the inputs that were generated.
  std::size_t accepted = 0;
  std::size_t rejected = 0;
  std::size_t failed = 0;
  // Of those from the ledger.
  std::size_t replayed = 0;
  std::size_t still_failing = 0;
  std::vector<FailureGroup> failures;
  std::vector<std::string> warnings;
};

} // namespace assay
