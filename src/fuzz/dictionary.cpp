#include "fuzz/dictionary.h"

#include "support/error.h"
#include "support/glob.h"
#include "support/text.h"
#include "support/user_files.h"

#include <llvm/ADT/StringExtras.h>

namespace assay {
namespace {

/// Nothing for an escape that the format does not have.
std::optional<std::string> unescaped(std::string_view text) {
  std::string word;
  while (!text.empty()) {
    if (text.starts_with("\\\\") || text.starts_with("\\\"")) {
      word += text[1];
      text.remove_prefix(2);
    } else if (text[0] != '\\') {
      word += text[0];
      text.remove_prefix(1);
    } else if (const auto byte = text.size() >= 4 && text[1] == 'x' ? from_hex(text.substr(2, 2))
                                                                    : std::nullopt) {
      word += *byte;
      text.remove_prefix(4);
    } else {
      return std::nullopt;
    }
  }
  return word;
}

} // namespace

std::vector<std::string> read_dictionary(const fs::path& file) {
  const std::optional<std::string> bytes =
      fs::is_directory(file) ? std::nullopt : read_user_file(file);
  if (!bytes) {
    throw bad_input("cannot read the dictionary {}.", file.string());
  }
  const std::string text = replace_all(replace_all(decode_text(*bytes), "\r\n", "\n"), "\r", "\n");
  std::vector<std::string> words;
  std::size_t number = 0;
  for (const std::string_view whole : split_lines(text)) {
    ++number;
    const std::string_view line = trim(whole);
    const std::size_t quote = line.find('"');
    std::optional<std::string> word(line.starts_with('#') ? "" : line);
    if (!word->empty() && any_name_matches({"\"*\"", "*=\"*\"", "*= \"*\""}, line)) {
      word = unescaped(line.substr(quote + 1, line.size() - quote - 2));
    }
    if (!word) {
      throw bad_input(R"({}:{}: in quotes, a backslash must begin \\, \" or \xNN.)", file.string(),
                      number);
    }
    if (!word->empty()) {
      words.push_back(std::move(*word));
    }
  }
  if (words.empty()) {
    throw bad_input("the dictionary {} holds no word. Write one on each line.", file.string());
  }
  return words;
}

std::string dictionary_text(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) {
    text += '"';
    for (const char byte : word) {
      text += fmt::format("\\x{}", to_hex({&byte, 1}));
    }
    text += "\"\n";
  }
  return text;
}

std::string quoted_input(std::string_view bytes) {
  const bool is_text = valid_utf8(bytes) == bytes;
  std::string quoted = "\"";
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    if (code < ' ' || code == 0x7F || (code > 0x7F && !is_text)) {
      quoted += fmt::format("\\x{:02x}", code);
    } else {
      quoted += byte == '"' || byte == '\\' ? std::string{'\\', byte} : std::string(1, byte);
    }
  }
  return quoted + "\"";
}

std::string to_hex(std::string_view bytes) {
  return llvm::toHex(bytes, /*LowerCase=*/true);
}

std::optional<std::string> from_hex(std::string_view digits) {
  std::string bytes;
  return digits.size() % 2 == 0 && llvm::tryGetFromHex(digits, bytes) ? std::optional(bytes)
                                                                      : std::nullopt;
}

} // namespace assay
