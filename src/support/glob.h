#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// For the names of tests and functions: `*` matches any text, and `?` any one byte. Nothing else
/// is special, since such names are full of brackets and slashes.
bool name_matches(std::string_view pattern, std::string_view name);
bool any_name_matches(const std::vector<std::string>& patterns, std::string_view name);

/// For relative paths: `*`, `?` and `[…]` stay within one folder, and `**` crosses folders.
/// A pattern that matches a folder matches everything in it.
bool path_matches(std::string_view pattern, std::string_view path);

/// The leading folders (or the whole file name) that `pattern` spells out without a wildcard.
std::string literal_prefix(std::string_view pattern);

} // namespace assay
