// One fuzzing campaign, from flags or from a `[[fuzz]]` table. docs/fuzz.md describes the keys.
#pragma once

#include "support/serializable.h"

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

/// In a command, the word that stands for the input, or for the file that holds it.
constexpr const char* input_placeholder = "@@";

struct FuzzSettings {
  std::string name;

  // The target.
  std::string command;           ///< As a table gives it, to be run in a work copy.
  std::string libfuzzer;         ///< Or a source file that defines LLVMFuzzerTestOneInput.
  std::vector<std::string> argv; ///< Made from one of those, or given on the command line.
  std::string input;             ///< "stdin", "argument" or "file". By default `@@` decides.

  // The inputs.
  std::string alphabet;
  bool bytes = false;
  std::uint64_t min_length = 0;
  std::uint64_t max_length = 32;
  std::vector<std::string> cases;
  std::string dictionary;
  std::string corpus;
  std::uint64_t seed = 1;
  std::uint64_t runs = 1000;

  // The contract.
  std::vector<std::uint64_t> reject_exits;
  std::string reject_output;
  std::string valid;
  std::string oracle;
  double timeout = 2;

  std::string ledger; ///< Empty for one in `assay-fuzz/`.
  /// In a ledger: the variables whose values `argv`, `cases` and `oracle` hold as `${NAME}`.
  std::vector<std::string> variables;
};
ASSAY_SERIALIZABLE(FuzzSettings, name, command, libfuzzer, argv, input, alphabet, bytes, min_length,
                   max_length, cases, dictionary, corpus, seed, runs, reject_exits, reject_output,
                   valid, oracle, timeout, ledger, variables)

} // namespace assay
