// How a model's text is read and compared, by the rules of PICT: blanks, letter case and numbers.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace assay::scenario {

/// In bytes, of the blank at the start of the text, or 0. Any of Unicode's spaces is one.
std::size_t size_of_blank(std::string_view text);
std::string_view trim_blanks(std::string_view text);

/// The same for texts that differ only in letter case, in any script.
std::string fold_case(std::string_view text);

/// In the pattern, `*` is any text and `?` any one character.
bool is_like(std::string_view text, std::string_view pattern);

/// Nothing unless all of the text is a number: decimal, hexadecimal, "inf" or "nan". The type is
/// wide so that integers of 64 bits stay apart.
std::optional<long double> number_in(std::string_view text);

} // namespace assay::scenario
