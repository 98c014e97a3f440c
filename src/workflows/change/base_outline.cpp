#include "workflows/change/base_outline.h"

#include "process/program_version.h"
#include "rewrite/planner.h"
#include "support/json.h"
#include "support/parallel.h"
#include "support/text.h"
#include "workflows/stages.h"
#include "workspace/scratch_folder.h"

#include <algorithm>

namespace assay {
namespace {

/// From the files as they are, so that submodules and ignored files are there too.
void write_earlier_tree(const std::string& commit, const Patch& since, const Git& git,
                        const fs::path& project, const fs::path& copy) {
  fs::create_directories(copy);
  for (const auto& [name, file] : take_inventory(project)) {
    const fs::path target = (copy / name).lexically_normal();
    fs::create_directories(target.parent_path());
    if (file.kind == ProjectFile::Kind::link || file.is_bulky) {
      fs::create_symlink(file.is_bulky ? project / name : fs::path(file.content), target);
    } else if (file.kind == ProjectFile::Kind::file) {
      fs::copy_file(project / name, target);
      set_modified(target, file.stamp.modified);
    } else if (file.kind == ProjectFile::Kind::folder) {
      fs::create_directories(target);
    }
  }
  for (const FilePatch& file : since.files) {
    if (const std::optional<std::string> text = git.text_at(commit, file.old_path)) {
      write_file(copy / file.old_path, *text);
    }
    if (!git.text_at(commit, file.path)) {
      fs::remove(copy / file.path);
    }
  }
}

const TestOutline* test_named(const TestOutline& wanted, const std::vector<TestOutline>& tests) {
  const TestOutline* elsewhere = nullptr;
  for (const TestOutline& test : tests) {
    if (test.name == wanted.name && test.file == wanted.file) {
      return &test;
    }
    elsewhere = test.name == wanted.name ? &test : elsewhere;
  }
  return elsewhere;
}

bool was_renamed(const TestOutline& old, const ProjectOutline& before, const ProjectOutline& now) {
  return std::ranges::any_of(now.tests, [&](const TestOutline& test) {
    return test.sound == old.sound && test.strong == old.strong && !test.is_skipped &&
           test_named(test, before.tests) == nullptr;
  });
}

} // namespace

ProjectOutline outline_at(const std::string& commit, const Patch& since, const Git& git,
                          const fs::path& project, Console& console) {
  const Project original{project};
  const fs::path stored = original.make_state_folder() / "outlines" /
                          (commit + version_of_program({"/proc/self/exe"}, project));
  if (const std::optional<std::string> bytes = try_read_file(stored)) {
    return unpack(*bytes).get<ProjectOutline>();
  }
  console.note(fmt::format("Parsing the project as it was at {:.12}", commit));
  const ScratchFolder scratch(original, "base");
  // As deep as the original, for the folders outside it that the build files name.
  const fs::path copy = scratch.path() / project.relative_path();
  write_earlier_tree(commit, since, git, project, copy);
  Console nowhere(-1);
  Session session(open_project(copy, operator_names()), nowhere, available_processors());
  ProjectOutline outline = project_outline(plan_without_catalog(session).parsed);
  write_file(stored, pack(outline));
  return outline;
}

std::vector<ScoringChange> changes_to_build(const ProjectOutline& before,
                                            const ProjectOutline& now) {
  std::vector<ScoringChange> changes;
  for (const auto& [name, old] : before.files) {
    const auto file = now.files.find(name);
    const std::size_t left = file != now.files.end() ? file->second.mutants : 0;
    std::vector<std::string> flags;
    if (left < old.mutants) {
      changes.push_back({"build", name,
                         fmt::format("{} of its {} are no longer compiled", old.mutants - left,
                                     count_of(old.mutants, "mutant"))});
    } else if (std::ranges::set_symmetric_difference(old.flags, file->second.flags,
                                                     std::back_inserter(flags));
               !flags.empty()) {
      changes.push_back({"build", name, "its flags differ in " + some_of(flags, 5)});
    }
  }
  return changes;
}

std::vector<ScoringChange> losses_of_tests(const ProjectOutline& before,
                                           const ProjectOutline& now) {
  std::vector<ScoringChange> changes;
  for (const TestOutline& old : before.tests) {
    const TestOutline* test = test_named(old, now.tests);
    const auto flag = [&](const char* what) {
      changes.push_back({"test",
                         test != nullptr ? fmt::format("{}:{}", test->file, test->line) : old.file,
                         fmt::format("{} {}", old.name, what)});
    };
    if (old.is_skipped) {
      continue;
    }
    if (test == nullptr) {
      if (!was_renamed(old, before, now)) {
        flag("was deleted, or is no longer run");
      }
    } else if (test->is_skipped) {
      flag("was disabled");
    } else if (test->sound < old.sound || test->strong < old.strong) {
      flag("has fewer or weaker assertions");
    }
  }
  return changes;
}

} // namespace assay
