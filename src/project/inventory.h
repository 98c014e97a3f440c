// The user's files as they were when the run began.
#pragma once

#include "support/environment.h"
#include "support/files.h"

#include <map>
#include <set>
#include <string>

namespace assay {

struct ProjectFile {
  enum class Kind { file, folder, link, repository };
  Kind kind = Kind::file;
  FileStamp stamp;
  std::string version; ///< Differs if the content does.
  /// The text of a C or C++ file, which stays fixed while the user goes on editing; or where a
  /// link leads from inside the work copy; or the top of a repository's work tree.
  std::string content;
  bool is_code = false;
  bool is_bulky = false;           ///< It is data, and a work copy is to hold a placeholder for it.
  std::set<std::string> variables; ///< The passing ones that it names: see variables.h.
};

/// By path relative to the project. Build folders are left out, and so is version control, unless
/// the build needs it: see repository.h. What the
/// build files name outside the project, as in `add_subdirectory(../common)`, is taken in, under
/// paths that begin with `../`.
using Inventory = std::map<std::string, ProjectFile>;

Inventory take_inventory(const fs::path& root);

bool has_bulky_files(const Inventory& inventory);

/// Whether a build has made the file from code, by its name or its first bytes.
bool is_compiled(const fs::path& file);

/// Whether the file says how to build, as CMakeLists.txt or a Makefile does.
bool is_build_file(const fs::path& path);

/// The variables that the project's build and tests may depend on.
Environment environment_for(const Inventory& inventory);

} // namespace assay
