// The refusal for a project that does not configure or build, with its cause and what to do.
#pragma once

#include "process/command.h"
#include "project/work_copy.h"

namespace assay {

/// `step` is "configure" or "build".
[[noreturn]] void refuse_failed_build(const std::string& step, const ProcessResult& result,
                                      const WorkCopy& copy);

/// What the output of a build or a test says is not installed, as a sentence with the remedy. Empty
/// if it tells of no such thing.
std::string advice_on_missing_part(std::string_view output);

} // namespace assay
