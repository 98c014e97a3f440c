// Compilers and tests name the files of a work copy, which mean nothing to the user.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace assay {

/// For each path in a work copy, the user's name for it. In falling order, so that a path comes
/// before the folders that hold it.
using OwnPaths = std::map<std::string, std::string, std::greater<>>;

std::string with_own_paths(std::string text, const OwnPaths& paths);

} // namespace assay
