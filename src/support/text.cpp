#include "support/text.h"

#include "support/secrets.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace assay {
namespace {

bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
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
  return llvm::StringRef(text).trim();
}

std::string to_lower(std::string_view text) {
  return llvm::StringRef(text).lower();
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
  return fmt::format("{}", fmt::group_digits(number));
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
  // Not `fixUTF8`, which gives one mark for several bytes: stored trace models hold one for each.
  std::string valid;
  for (std::size_t bad = 0; !llvm::json::isUTF8(text, &bad); text.remove_prefix(bad + 1)) {
    valid.append(text.substr(0, bad)).append("\uFFFD");
  }
  return valid.append(text);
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
  const auto distance = [&](const std::string& other) {
    return llvm::StringRef(word).edit_distance(other);
  };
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
  const llvm::ArrayRef<char> all(bytes.data(), bytes.size());
  std::string text;
  if (!llvm::hasUTF16ByteOrderMark(all) || !llvm::convertUTF16ToUTF8String(all, text)) {
    text = without_mark(bytes); // Broken UTF-16 stays as it is, for the parser to point at.
  }
  // Lines that end in CR alone would be read as one, and a comment would swallow the rest.
  if (!contains(text, "\n")) {
    std::ranges::replace(text, '\r', '\n');
  }
  return text;
}

std::string on_one_line(std::string_view text) {
  return printable(valid_utf8(replace_all(text, "\n", " ")));
}

} // namespace assay
