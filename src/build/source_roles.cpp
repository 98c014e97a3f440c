#include "build/source_roles.h"

#include "support/glob.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/format.h>

namespace assay {
namespace {

/// Some libraries have headers without an extension.
bool may_be_header(const std::string& name, const ProjectFile& file) {
  return file.kind == ProjectFile::Kind::file && !fs::path(name).has_extension() &&
         contains("/" + name, "/include/");
}

/// Such as the copies that quilt keeps in `.pc`.
bool is_hidden(const std::string& name) {
  const fs::path path(name);
  return std::any_of(path.begin(), path.end(), [](const fs::path& part) {
    return part.native().starts_with('.') && part != "..";
  });
}

/// The `main` of a program that is run as a test is test code, whatever its file is called; unless
/// the user chose the sources, or there is no other code.
void mark_test_drivers(Workspace& workspace, FileRoles& roles) {
  const LockedProject& project = workspace.project();
  const std::set<std::string> of_tests = workspace.system().sources_of_test_programs();
  const auto is_driver = [&](const std::string& name) {
    const auto names_it = [&](const SuiteConfig& suite) {
      return fs::path(suite.command).filename() == fs::path(name).stem();
    };
    return (of_tests.contains(name) || std::ranges::any_of(project.config.suites, names_it)) &&
           defines_main(project.inventory.at(name).content);
  };
  std::vector<std::string> drivers;
  bool has_other_code = false;
  for (const auto& [name, role] : roles) {
    if (role == FileRole::mutated && is_driver(name)) {
      drivers.push_back(name);
    } else if (role == FileRole::mutated) {
      has_other_code = true;
    }
  }
  if (has_other_code && project.config.sources.empty()) {
    std::ranges::for_each(drivers, [&](const std::string& name) { roles[name] = FileRole::test; });
  }
}

void warn_of_idle_patterns(const Config& config, const FileRoles& roles, RunLog& log) {
  for (const auto& [key, patterns] :
       {std::pair("sources", &config.sources), std::pair("exclude", &config.exclude)}) {
    for (const std::string& pattern : *patterns) {
      if (std::ranges::none_of(
              roles, [&](const auto& file) { return path_matches(pattern, file.first); })) {
        log.warn(fmt::format("'{}' in '{}' of assay.toml matches no C or C++ file.", pattern, key));
      }
    }
  }
}

} // namespace

FileRoles assign_roles(Workspace& workspace, RunLog& log) {
  const LockedProject& project = workspace.project();
  const WorkCopy& copy = workspace.copy();
  FileRoles roles;
  for (const auto& [name, file] : project.inventory) {
    if ((file.is_code || may_be_header(name, file)) && !is_hidden(name)) {
      roles[name] = role_of(name, copy.original_text(name), project.config);
    }
  }
  mark_test_drivers(workspace, roles);
  warn_of_idle_patterns(project.config, roles, log);
  return roles;
}

void warn_of_unbuilt_tests(Workspace& workspace, const Plan& plan, const TestSet& tests,
                           RunLog& log) {
  const LockedProject& project = workspace.project();
  std::set<std::string> built;
  for (const TestBatch& group : tests.groups) {
    for (const std::string& read : tests.programs[group.program].compiles ? group.reads : Reads()) {
      built.insert(relative_to(workspace.copy().folder() / read, workspace.copy().source()));
    }
  }
  for (const Unit& unit : workspace.units()) {
    if (unit.output.empty() || !workspace.system().tracks_headers() ||
        fs::exists(fs::path(unit.directory) / unit.output)) {
      built.insert(relative_to(unit.file, workspace.copy().source()));
    }
  }
  const auto is_built = [&](const std::string& name) {
    const auto readers = plan.read_by.find(name);
    return built.contains(name) ||
           (readers != plan.read_by.end() &&
            std::ranges::any_of(readers->second,
                                [&](const std::string& unit) { return built.contains(unit); }));
  };
  std::vector<std::string> unbuilt;
  for (const auto& [name, file] : project.inventory) {
    if (is_source_file(name) && !is_hidden(name) && !is_built(name) &&
        role_of(name, file.content, project.config) == FileRole::test &&
        (declares_tests(file.content) ||
         (contains(to_lower(name), "test") && defines_main(file.content)))) {
      unbuilt.push_back(name);
    }
  }
  if (!unbuilt.empty()) {
    log.warn(
        fmt::format("no target builds {}, so the tests there do not run and count for nothing: {}. "
                    "Add them to the build, or to 'exclude' in assay.toml.",
                    count_of(unbuilt.size(), "test file"), some_of(unbuilt, 10)));
  }
}

} // namespace assay
