// `// assay: ignore[-next-line|-begin|-end] [operators] -- reason`
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

struct Suppression {
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;
  std::vector<std::string> operators; ///< Empty for all.
  std::string reason;

  bool covers(std::uint32_t line, const std::string& operator_name) const;
};

/// Throws for a comment that is addressed to assay and makes no sense, since ignoring it would
/// change the score without a word.
std::vector<Suppression> read_suppressions(const std::string& file, const std::string& text);

} // namespace assay
