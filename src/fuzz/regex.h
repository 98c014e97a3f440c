#pragma once

#include <memory>
#include <optional>
#include <string>

namespace assay {

/// In PCRE2's dialect. `\d` and `\w` are ASCII only. Safe to use from several threads.
class Regex {
public:
  enum class Span { whole, part };

  /// Throws for a pattern that is none. With `is_bytes`, `.` is a byte and not a character.
  Regex(const std::string& pattern, Span span, bool is_bytes = false);

  bool matches(std::string_view text) const { return find(text).has_value(); }
  /// The first group of the first match, or the whole match if the pattern has no group.
  std::optional<std::string> find(std::string_view text) const;

private:
  std::string pattern_;
  std::shared_ptr<void> code_;
};

} // namespace assay
