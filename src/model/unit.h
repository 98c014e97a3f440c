#pragma once

#include "support/serializable.h"

#include <string>
#include <vector>

#include <map>
#include <vector>

namespace assay {

/// One source file as the build compiles it. A file that is compiled twice is two units.
struct Unit {
  std::string file; ///< Absolute.
  std::string directory;
  std::string compiler;
  std::vector<std::string> flags;
  std::string output;
  std::string link; ///< If the build names the file by a link, beside which its headers are sought.

  const std::string& path_to_open() const { return link.empty() ? file : link; }
};
ASSAY_SERIALIZABLE(Unit, file, directory, compiler, flags, output, link)

/// What the user's compiler says of itself, so that the parser can see the code as it does.
struct CompilerIdentity {
  std::map<std::string, std::string> macros; ///< Its predefined macros.
  std::string include_directory;             ///< Of the headers that come with it.
  /// For a cross compiler: its triple, and where it looks for the system's headers.
  std::string target;
  std::vector<std::string> system_directories;
};

} // namespace assay
