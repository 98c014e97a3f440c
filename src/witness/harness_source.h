#pragma once

#include "witness/api.h"

#include <functional>

namespace assay::witness {

/// The lines that include one of the project's files.
using IncludeOf = std::function<std::string(const std::string& file)>;

/// In a compiler's or a linker's messages, these and a number name a part of the source.
constexpr const char* call_marker = "assay_call_";
constexpr const char* file_marker = "assay_file_";

/// The files that these callables need, in the order in which they are included and numbered.
std::vector<std::string> files_for(const Api& api, const std::set<std::uint32_t>& callables);

/// The generated part of a harness: one entry for each of these callables.
std::string harness_source(const Api& api, const std::set<std::uint32_t>& callables,
                           const IncludeOf& include_of);

} // namespace assay::witness
