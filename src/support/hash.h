#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// 32 hexadecimal digits of XXH3, the same on every machine. Mutant ids depend on it.
std::string hash_of(std::string_view bytes);

/// For where there are very many to keep or to combine.
std::uint64_t short_hash_of(std::string_view bytes);

/// Keeps the parts apart: ("ab", "c") and ("a", "bc") differ.
std::string hash_of_parts(const std::vector<std::string>& parts);

} // namespace assay
