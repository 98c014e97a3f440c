// The one place that decides what a run of a fuzzed program means.
#pragma once

#include "model/fuzz_settings.h"
#include "process/command.h"
#include "support/regex.h"

namespace assay {

enum class Answer { accepted, rejected, failure };

constexpr const char* hang_cause = "it hangs";

struct Response {
  Answer answer = Answer::accepted;
  /// For a failure. It holds nothing of the input, so failures with one cause have one text.
  std::string cause;
  std::string output; ///< The end of what a failure printed.
  /// The machine or assay can cause it too: a cap, a signal from outside, a failure to start.
  bool may_be_machine = false;
  bool is_unsteady = false; ///< It did not happen again.
};

class Contract {
public:
  explicit Contract(const FuzzSettings& settings);

  /// Classifies a run by its ending and its output alone. `held_to_oracle` comes afterwards.
  Response judge(const ProcessResult& result) const;

private:
  /// What a sanitizer, a failed `assert` or an uncaught exception has printed.
  std::string diagnosis_in(const ProcessResult& result) const;

  std::vector<std::uint64_t> reject_exits_;
  std::optional<Regex> reject_output_;
  std::vector<Regex> dying_words_;
  std::vector<Regex> sanitizer_reports_;
};

/// Turns the response into a failure if it accepts an invalid input or rejects a valid one.
Response held_to_oracle(Response response, bool is_valid);

} // namespace assay
