// Some harnesses print their failures, and exit with 0 all the same. The project's own command
// takes that for a pass, and so does assay; but it says why the score is low.
#pragma once

#include "support/own_paths.h"

#include "support/serializable.h"

#include <optional>
#include <vector>

namespace assay {

/// What an output says of failures.
struct FailureTalk {
  std::size_t lines = 0; ///< But for those like "0 failed".
  std::string words;     ///< Each once, such as "FAILED" or "failures".
};
ASSAY_SERIALIZABLE(FailureTalk, lines, words)

FailureTalk failure_talk_in(std::string_view output);

/// A line that speaks of a failure.
struct FailureLine {
  std::string_view text;
  std::string form; ///< Its word for that with the marks around it, such as "[fail] ".
};

std::vector<FailureLine> failure_lines_in(std::string_view output);

/// For a reason.
std::string quote_line(std::string_view line, const OwnPaths& paths);

struct PrintedFailure {
  std::string line;
  std::string sign; ///< A word of it that could be a `failure_sign`. Empty if there is none.
};

/// Nothing unless `output` has more to say of failures than is `usual` for a test that passes.
std::optional<PrintedFailure> printed_failure(std::string_view output, const FailureTalk& usual);

} // namespace assay
