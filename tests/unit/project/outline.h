#pragma once

#include "project/patch.h"

#include <fmt/format.h>

#include <string>

namespace assay {

/// One line for each file, as in "old.c>new.c @3| kept|-removed|+added".
inline std::string outline(const Patch& patch) {
  std::string text;
  for (const FilePatch& file : patch.files) {
    text += fmt::format("{}>{}{}", file.old_path, file.path, file.is_deleted ? " deleted" : "");
    for (const PatchHunk& hunk : file.hunks) {
      text += fmt::format(" @{}", hunk.new_start);
      for (const PatchLine& line : hunk.lines) {
        text += fmt::format("|{}{}", line.sign, line.text);
      }
    }
    text += '\n';
  }
  return text;
}

} // namespace assay
