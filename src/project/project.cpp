#include "project/project.h"

#include "support/error.h"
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

BuildKind Project::build_kind() const {
  if (!config.build_command.empty()) {
    return BuildKind::command;
  }
  const bool has_meson = fs::exists(root / "meson.build");
  if (fs::exists(root / "CMakeLists.txt") && (!has_meson || config.meson_args.empty())) {
    return BuildKind::cmake;
  }
  if (has_meson) {
    return BuildKind::meson;
  }
  if (!guess_build_command(root).empty()) {
    throw bad_input("{} is built with Make, so assay must be told how to build and run its tests.\n"
                    "Run 'assay init', then check [build] command and [[suite]] in assay.toml.",
                    root.string());
  }
  throw bad_input("there is no project in {}: it has no CMakeLists.txt, no meson.build, and no "
                  "assay.toml with a [build] command.\n"
                  "Run assay at the root of a project, or name one with -C DIR.",
                  root.string());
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
  return project;
}

std::string guess_build_command(const fs::path& root) {
  const auto has = [&](const char* name) { return fs::exists(root / name); };
  if (has("configure") || has("configure.ac")) {
    // `check` with no tests builds the test programs without running them.
    return fmt::format("(test -f Makefile || ({}./configure)) && make && make check TESTS=",
                       has("configure.ac") ? "autoreconf -fi && " : "");
  }
  return has("Makefile") || has("makefile") || has("GNUmakefile") ? "make" : "";
}

} // namespace assay
