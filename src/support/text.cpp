#include "support/text.h"

#include "support/secrets.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <numeric>

namespace assay {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t substitution = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({substitution, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

/// Of the UTF-8 character that begins the text; 0 if it is malformed, overlong or a surrogate.
std::size_t length_of_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) {
    return 1;
  }
  if (length == 1 || length > 4 || length > text.size() ||
      !std::ranges::all_of(text.substr(1, length - 1), continues_character)) {
    return 0;
  }
  char32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    code = (code << 6) | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < least[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

/// Bytes that are not valid in `encoding` are returned as they are, for the parser to point at.
std::string convert_to_utf8(std::string_view bytes, const char* encoding) {
  std::string input(bytes);
  std::string output(bytes.size() * 2, '\0');
  char* from = input.data();
  char* to = output.data();
  std::size_t from_left = input.size();
  std::size_t to_left = output.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  iconv(converter, &from, &from_left, &to, &to_left);
  iconv_close(converter);
  output.resize(output.size() - to_left);
  return from_left == 0 ? output : input;
}

} // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    parts.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  for (std::string_view& line : lines) {
    if (line.ends_with('\r')) {
      line.remove_suffix(1);
    }
  }
  return lines;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n\f\v";
  const std::size_t first = text.find_first_not_of(space);
  if (first == std::string_view::npos) {
    return {};
  }
  return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::optional<long long> parse_integer(std::string_view text) {
  long long value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) {
    return std::nullopt;
  }
  return value;
}

std::string with_commas(std::size_t number) {
  if (number < 1000) {
    return std::to_string(number);
  }
  return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string some_of(const std::vector<std::string>& names, std::size_t limit) {
  if (names.size() <= limit) {
    return join(names, ", ");
  }
  const auto end = names.begin() + static_cast<std::ptrdiff_t>(limit);
  return fmt::format("{} and {} more", fmt::join(names.begin(), end, ", "), names.size() - limit);
}

std::string quote_tail(std::string_view output, std::size_t count) {
  constexpr std::size_t longest_line = 400;
  const std::vector<std::string_view> lines = split_lines(trim(output));
  if (lines.empty() || count == 0) {
    return "";
  }
  const std::string tail = mask_secrets(
      {lines[lines.size() - std::min(count, lines.size())].begin(), lines.back().end()});
  std::string quoted;
  for (const std::string_view line : split_lines(tail)) {
    quoted += fmt::format("    | {}\n", printable(line.substr(0, longest_line)));
  }
  return quoted;
}

std::string printable(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if ((code < ' ' && letter != '\t' && letter != '\n') || code == 0x7f) {
      safe += fmt::format("\\x{:02x}", code);
    } else {
      safe += letter;
    }
  }
  return safe;
}

std::string valid_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const std::size_t length = length_of_character(text);
    valid += length > 0 ? text.substr(0, length) : "\uFFFD";
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return valid;
}

std::string in_brief(std::string_view text, std::size_t longest) {
  std::string brief;
  for (const std::string_view line : split_lines(text)) {
    brief += (brief.empty() || trim(line).empty() ? "" : " ") + std::string(trim(line));
  }
  if (brief.size() <= longest) {
    return brief;
  }
  std::size_t end = longest - 3;
  while (end > 0 && continues_character(brief[end])) {
    --end;
  }
  return brief.substr(0, end) + "...";
}

std::string shell_quote(std::string_view word) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || contains("_-./=:,+@%", {&c, 1});
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) {
    return std::string(word);
  }
  return "'" + replace_all(word, "'", R"('\'')") + "'";
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
  const auto distance = [&](const std::string& other) { return edit_distance(word, other); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest == known.end() || distance(*nearest) > std::max<std::size_t>(2, word.size() / 3)) {
    return "";
  }
  return fmt::format(" Did you mean '{}'?", *nearest);
}

std::string_view without_mark(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string decode_text(std::string_view bytes) {
  std::string text(without_mark(bytes));
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    text = convert_to_utf8(bytes, "UTF-16");
  } else if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
    text = convert_to_utf8(bytes, bytes[0] == '\0' ? "UTF-16BE" : "UTF-16LE");
  }
  // Lines that end in CR alone would be read as one, and a comment would swallow the rest.
  if (!contains(text, "\n")) {
    std::ranges::replace(text, '\r', '\n');
  }
  return text;
}

} // namespace assay
