#include "discovery/readings.h"

#include "project/file_roles.h"
#include "support/error.h"
#include "support/glob.h"
#include "support/regex.h"
#include "support/text.h"

#include <algorithm>
#include <unistd.h>

namespace assay {
namespace {

using Folders = std::vector<std::string>;

/// The system that the user's keys speak of.
BuildKind system_meant(const BuildSettings& given, const fs::path& home) {
  if (given.system != BuildKind::unknown) {
    return given.system;
  }
  if (!given.command.empty() || !given.configure.empty()) {
    return BuildKind::make;
  }
  if (!given.meson_args.empty() && fs::exists(home / "meson.build")) {
    return BuildKind::meson;
  }
  const bool is_for_cmake = !given.cmake_args.empty() || !given.preset.empty();
  return is_for_cmake && fs::exists(home / "CMakeLists.txt") ? BuildKind::cmake
                                                             : BuildKind::unknown;
}

Readings readings_in(const Project& project, const std::string& folder) {
  BuildSettings base = project.config.build;
  base.folder = folder == "." ? "" : folder;
  const BuildKind meant = system_meant(base, project.root / folder);
  Readings readings;
  for (const auto& [system, read] : {std::pair(BuildKind::cmake, &cmake_readings),
                                     {BuildKind::meson, &meson_readings},
                                     {BuildKind::make, &make_readings}}) {
    if (meant == BuildKind::unknown || meant == system) {
      base.system = system;
      std::ranges::move(read(project.root, base), std::back_inserter(readings));
    }
  }
  return readings;
}

/// Unlike a folder whose build file is only a part of the one above it.
bool is_a_project(const fs::path& folder) {
  const Regex declaration = search_for(R"((?im)^\s*project\s*\()");
  const auto has = [&](const char* name) { return fs::is_regular_file(folder / name); };
  const auto declares = [&](const char* name) {
    return has(name) && declaration.matches(try_read_file(folder / name).value_or(""));
  };
  const bool is_build_folder = has("CMakeCache.txt") || has("config.status");
  return declares("CMakeLists.txt") || declares("meson.build") || has("configure.ac") ||
         has("configure") ||
         (!is_build_folder && !has("Makefile.am") &&
          (has("Makefile") || has("makefile") || has("GNUmakefile")));
}

/// The outermost ones, down to `depth` levels.
void find_projects(const fs::path& root, const fs::path& folder, int depth, Folders& found) {
  for (const fs::path& path : depth > 0 ? entries_of(folder) : std::vector<fs::path>()) {
    std::error_code ignored;
    const std::string name = relative_to(path, root);
    if (!fs::is_directory(fs::symlink_status(path, ignored)) ||
        ::access(path.c_str(), R_OK | X_OK) != 0 || fs::exists(path / "CMakeCache.txt") ||
        role_of(name + "/a.c", "", {}) > FileRole::test) {
      continue;
    }
    if (is_a_project(path)) {
      found.push_back(name);
    } else {
      find_projects(root, path, depth - 1, found);
    }
  }
}

bool holds_tests(const std::string& folder) {
  return role_of(fs::path(folder).filename() / "a.c", "", {}) == FileRole::test &&
         !contains(folder, "fuzz");
}

/// Of the projects below a root that has no build files: those that are ways to build the same
/// code.
Folders main_projects(Folders folders, const fs::path& root) {
  static const Folders usual{"src",     "source", "code",  "lib",    "build*", "cmake*",
                             "*/cmake", "meson*", "make*", "*linux", "*unix",  "*posix"};
  std::erase_if(folders, [](const std::string& one) {
    return role_of(one + "/a.c", "", {}) != FileRole::mutated;
  });
  Folders usual_ones = folders;
  std::erase_if(usual_ones,
                [](const std::string& one) { return !any_name_matches(usual, to_lower(one)); });
  if (folders.size() > 1 && usual_ones.empty()) {
    throw bad_input(
        "{} holds several projects: {}.\nName one with 'assay -C {} run', or with folder "
        "= \"{}\" under [build] in assay.toml.",
        root.string(), printable(some_of(folders, 8)), shell_quote(printable(folders[0])),
        printable(folders[0]));
  }
  return folders.size() > 1 ? usual_ones : folders;
}

/// With no build system, a script may compile the tests and run them.
Readings script_readings(const Project& project) {
  Readings readings;
  for (const char* folder : {".", "test", "tests", "scripts"}) {
    for (const fs::path& file : entries_of(project.root / folder)) {
      if (const auto interpreter = is_test_runner(file) ? interpreter_of(file) : std::nullopt) {
        const std::string name = relative_to(file.lexically_normal(), project.root);
        readings.push_back(
            {.system = BuildKind::make, .test_command = *interpreter + shell_quote("./" + name)});
      }
    }
  }
  return readings;
}

} // namespace

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (!entry.path().filename().native().starts_with('.')) {
      entries.push_back(entry.path());
    }
  }
  std::ranges::sort(entries);
  return entries;
}

bool is_test_runner(const fs::path& script) {
  return any_name_matches({"run*test*", "test", "tests", "test?all", "all?tests", "check"},
                          to_lower(script.stem().native())) ||
         (script.stem() == "run" && contains(script.parent_path().filename().native(), "test"));
}

std::optional<std::string> interpreter_of(const fs::path& file) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored) ||
      !any_name_matches({"", ".sh", ".bash", ".py", ".pl"}, file.extension().native())) {
    return std::nullopt;
  }
  if (file.extension() == ".py") { // Many name a `python` that is no longer there.
    return "python3 ";
  }
  if (is_executable_file(file) && try_read_file(file).value_or("").starts_with("#!")) {
    return "";
  }
  return !file.has_extension() ? std::nullopt
                               : std::optional(file.extension() == ".pl" ? "perl " : "bash ");
}

Readings readings_of(const Project& project) {
  constexpr int depth = 2;
  const BuildSettings& given = project.config.build;
  Readings readings = readings_in(project, given.folder);
  if (given.folder.empty() && given.command.empty() && given.test_command.empty()) {
    Folders below;
    find_projects(project.root, project.root, depth, below);
    Folders folders = readings.empty() ? main_projects(below, project.root) : Folders();
    std::ranges::copy_if(below, std::back_inserter(folders), holds_tests);
    for (const std::string& folder : folders) {
      std::ranges::move(readings_in(project, folder), std::back_inserter(readings));
    }
  }
  if (readings.empty() && given == BuildSettings()) {
    readings = script_readings(project);
  }
  if (readings.empty() && given.system != BuildKind::unknown) {
    throw bad_input(
        "{}: 'system' under [build] is \"{}\", but there are no such build files in {}.",
        config_file_name, name_of(given.system), (project.root / given.folder).string());
  }
  if (readings.empty()) {
    throw bad_input(
        "there is no project in {}: it has no CMakeLists.txt, meson.build, configure or "
        "Makefile, and no assay.toml with a [build] command.\n"
        "Run assay at the root of a project, or name one with -C DIR.",
        (given.folder.empty() ? project.root : project.root / given.folder).string());
  }
  return readings;
}

} // namespace assay
