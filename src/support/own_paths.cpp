#include "support/own_paths.h"

#include "support/text.h"

namespace assay {

std::string with_own_paths(std::string text, const OwnPaths& paths) {
  for (const auto& [path, own] : paths) {
    if (contains(text, path)) {
      text = replace_all(text, path, own);
    }
  }
  return text;
}

} // namespace assay
