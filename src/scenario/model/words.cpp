#include "scenario/model/words.h"

#include "support/regex.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>

namespace assay::scenario {
namespace {

constexpr auto blanks = std::to_array<std::string_view>(
    {" ",      "\t",     "\n",     "\v",     "\f",     "\r",     "\u00A0", "\u1680",
     "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007",
     "\u2008", "\u2009", "\u200A", "\u2028", "\u2029", "\u202F", "\u205F", "\u3000"});

std::size_t size_of_last_blank(std::string_view text) {
  const auto* const found =
      std::ranges::find_if(blanks, [&](std::string_view blank) { return text.ends_with(blank); });
  return found != blanks.end() ? found->size() : 0;
}

} // namespace

std::size_t size_of_blank(std::string_view text) {
  const auto* const found =
      std::ranges::find_if(blanks, [&](std::string_view blank) { return text.starts_with(blank); });
  return found != blanks.end() ? found->size() : 0;
}

std::string_view trim_blanks(std::string_view text) {
  while (const std::size_t size = size_of_blank(text)) {
    text.remove_prefix(size);
  }
  while (const std::size_t size = size_of_last_blank(text)) {
    text.remove_suffix(size);
  }
  return text;
}

std::string fold_case(std::string_view text) {
  std::string folded(text);
  std::wstring letters;
  if (!llvm::isASCII(text) && llvm::ConvertUTF8toWide(llvm::StringRef(text), letters)) {
    std::ranges::transform(letters, letters.begin(), llvm::sys::unicode::foldCharSimple);
    folded.clear();
    llvm::convertWideToUTF8(letters, folded);
  }
  // PICT orders text as capitals, which come before "_" where small letters come after it.
  return llvm::StringRef(folded).upper();
}

bool is_like(std::string_view text, std::string_view pattern) {
  std::string expression = "(?s)";
  for (const char letter : pattern) {
    if (letter == '*') {
      expression += "(*PRUNE).*?"; // Going back to an earlier star never helps, and takes long.
    } else if (letter == '?') {
      expression += '.';
    } else {
      expression.append(llvm::isPrint(letter) && !llvm::isAlnum(letter) ? "\\" : "")
          .push_back(letter);
    }
  }
  return Regex(expression, Regex::Span::whole).matches(text);
}

std::optional<long double> number_in(std::string_view text) {
  const std::string terminated(text);
  char* end = nullptr;
  errno = 0;
  const long double number = std::strtold(terminated.c_str(), &end);
  const bool is_whole =
      !text.empty() && size_of_blank(text) == 0 && end == terminated.c_str() + text.size();
  return is_whole && errno == 0 ? std::optional(number) : std::nullopt;
}

} // namespace assay::scenario
