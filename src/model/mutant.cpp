#include "model/mutant.h"

#include <algorithm>
#include <set>

namespace assay {

const std::vector<std::string>& evidence_levels() {
  static const std::vector<std::string> levels{"empirical", "pattern", "speculative", "generic"};
  return levels;
}

std::size_t rank_of_evidence(const std::string& level) {
  const std::vector<std::string>& levels = evidence_levels();
  return static_cast<std::size_t>(std::ranges::find(levels, level) - levels.begin());
}

std::string apply_edits(const std::vector<Edit>& edits, const std::string& file, std::string text,
                        std::size_t start) {
  std::vector<Edit> last_first = edits;
  std::ranges::sort(last_first, std::greater(), &Edit::offset);
  for (const Edit& edit : last_first) {
    if (edit.file == file) {
      text.replace(edit.offset - start, edit.original.size(), edit.replacement);
    }
  }
  return text;
}

std::vector<std::string> edited_files(const Mutant& mutant) {
  std::set<std::string> files;
  for (const Edit& edit : mutant.edits) {
    files.insert(edit.file);
  }
  return {files.begin(), files.end()};
}

} // namespace assay
