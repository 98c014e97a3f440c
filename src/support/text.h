// Small operations on strings.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

std::vector<std::string_view> split(std::string_view text, char separator);
/// Without their line ends, LF or CRLF.
std::vector<std::string_view> split_lines(std::string_view text);
std::string_view trim(std::string_view text);
std::string to_lower(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
bool contains(std::string_view text, std::string_view part);
std::optional<long long> parse_integer(std::string_view text);

/// "1 test", "1,204 tests".
std::string count_of(std::size_t count, std::string_view noun);
std::string with_commas(std::size_t number);

/// The first `limit` names, and how many more there are.
std::string some_of(const std::vector<std::string>& names, std::size_t limit);

/// The last `count` lines of a program's output, indented, safe for a terminal and without secrets.
std::string quote_tail(std::string_view output, std::size_t count);

/// With control characters other than tab and newline spelled out, so that a user's text cannot
/// steer the terminal.
std::string printable(std::string_view text);

/// With U+FFFD for each byte that is not part of a UTF-8 character.
std::string valid_utf8(std::string_view text);

/// Valid UTF-8 with no control character but the tab.
std::string on_one_line(std::string_view text);
/// On one line, and cut off with "..." after `longest` bytes.
std::string in_brief(std::string_view text, std::size_t longest);

/// One word for a POSIX shell.
std::string shell_quote(std::string_view word);

/// " Did you mean 'x'?" if one of `known` is close to `word`, otherwise nothing.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

/// Without UTF-8's byte-order mark, which editors do not count.
std::string_view without_mark(std::string_view text);

/// A file's text as UTF-8, from UTF-8, or from UTF-16 with its byte-order mark.
std::string decode_text(std::string_view bytes);

} // namespace assay
