// Which of a project's files are mutated, and why the others are not.
#pragma once

#include "project/config.h"

namespace assay {

/// Where the folders of a path disagree, the later role wins.
enum class FileRole { mutated, test, example, vendored, generated, excluded, not_in_sources };

using FileRoles = std::map<std::string, FileRole>; ///< By name.

std::string name_of(FileRole role);

/// `sources` overrules what a folder's name suggests for the folders that it spells out, and
/// every guess for a file that it names outright.
FileRole role_of(const std::string& path, std::string_view text, const Config& config);

bool defines_main(std::string_view text);

/// Whether the file declares test cases of a known framework.
bool declares_tests(std::string_view text);

} // namespace assay
