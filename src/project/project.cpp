#include "project/project.h"

#include "support/error.h"
#include "support/text.h"
#include "support/user_files.h"

#include <algorithm>

namespace assay {
namespace {

/// Patterns are matched against relative paths, with forward slashes.
void normalise(std::vector<std::string>& patterns, const fs::path& root) {
  for (std::string& pattern : patterns) {
    std::ranges::replace(pattern, '\\', '/');
    if (pattern.starts_with('/')) {
      pattern = relative_inside(pattern, root).value_or(pattern.substr(1));
    }
  }
}

} // namespace

fs::path Project::state_folder() const {
  // It may lead to a larger disk. Compilers and the sandbox know a folder by its real path.
  const fs::path folder = root / ".assay";
  return fs::is_symlink(folder) ? fs::weakly_canonical(root / fs::read_symlink(folder)) : folder;
}

fs::path Project::make_state_folder() const {
  fs::create_directories(state_folder());
  update_file(state_folder() / ".gitignore", "*\n");
  return state_folder();
}

Project open_project(const fs::path& folder, const std::vector<std::string>& operators) {
  std::error_code problem;
  Project project{.root = fs::canonical(folder, problem)};
  if (problem || !fs::is_directory(project.root)) {
    throw bad_input("{} is not a folder. Give -C the root of a project.", folder.string());
  }
  if (const auto bytes = read_user_file(project.root / config_file_name)) {
    project.config = parse_config(*bytes, operators);
  }
  normalise(project.config.sources, project.root);
  normalise(project.config.exclude, project.root);
  if (std::string& place = project.config.build.folder; !place.empty()) {
    const auto inside = relative_inside(
        fs::weakly_canonical(project.root / replace_all(place, "\\", "/")), project.root);
    if (!inside || !fs::is_directory(project.root / *inside)) {
      throw bad_input("{}: 'folder' under [build] is '{}', which is not a folder of the project.",
                      config_file_name, printable(place));
    }
    place = *inside;
  }
  return project;
}

} // namespace assay
