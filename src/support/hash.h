#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// 32 hexadecimal digits of XXH3, the same on every machine. Mutant ids depend on it.
std::string hash_of(std::string_view bytes);

/// A 64-bit hash, for when very many are stored or combined.
std::uint64_t short_hash_of(std::string_view bytes);

/// Keeps the parts apart: ("ab", "c") and ("a", "bc") differ.
std::string hash_of_parts(const std::vector<std::string>& parts);

} // namespace assay
