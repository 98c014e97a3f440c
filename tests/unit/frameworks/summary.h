#pragma once

#include "frameworks/framework.h"

#include <fmt/format.h>

#include <array>
#include <string>

namespace assay {

/// All of a report on one line: "a passed, b failed (why), c unfinished, cut short".
inline std::string summary(const CaseReport& report) {
  constexpr std::array names{"disabled", "passed", "skipped", "failed"};
  std::string words;
  for (const CaseResult& one : report.cases) {
    words += fmt::format("{} {}{}, ", one.name, names.at(static_cast<std::size_t>(one.outcome)),
                         one.message.empty() ? "" : fmt::format(" ({})", one.message));
  }
  words += report.unfinished.empty() ? "" : report.unfinished + " unfinished, ";
  words += report.announces_none ? "none, " : "";
  return words + (report.complete ? "complete" : "cut short");
}

} // namespace assay
