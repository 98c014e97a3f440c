#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace assay {

/// In PCRE2's dialect. `\d` and `\w` are ASCII only. Safe to use from several threads.
class Regex {
public:
  enum class Span { whole, part };

  /// Throws if the pattern is invalid. With `is_bytes`, `.` is a byte and not a character.
  Regex(const std::string& pattern, Span span, bool is_bytes = false);

  bool matches(std::string_view text) const { return find(text).has_value(); }
  /// The first group of the first match, or the whole match if the pattern has no group.
  std::optional<std::string> find(std::string_view text) const;
  /// The same for each match.
  std::vector<std::string> find_all(std::string_view text) const;
  /// With each match that is not empty replaced by what `stand_in` gives for it.
  std::string replace(std::string_view text,
                      const std::function<std::string(const std::string&)>& stand_in) const;

private:
  using Ends = std::pair<std::size_t, std::size_t>;
  /// The bounds of the match, and those of its first group, or of the match if it has no group.
  std::optional<std::pair<Ends, Ends>> search(std::string_view text, std::size_t from) const;

  std::string pattern_;
  std::shared_ptr<void> code_;
};

/// For a search in a file or in a program's output, which may have any encoding.
inline Regex search_for(const std::string& pattern) {
  return {pattern, Regex::Span::part, /*is_bytes=*/true};
}

} // namespace assay
