#include "workflows/change/base_outline.h"

#include "process/program_version.h"
#include "rewrite/planner.h"
#include "support/json.h"
#include "support/text.h"
#include "workflows/stages.h"
#include "workspace/scratch_folder.h"

#include <algorithm>

namespace assay {
namespace {

/// With its submodules and ignored files, which no commit holds.
void copy_project(const fs::path& project, const fs::path& copy) {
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
}

/// Follows no link, since one may lead to the user's own files.
void take_back(const Patch& since, const std::string& commit, const Git& git,
               const fs::path& copy) {
  const auto lies_in_copy = [&](const fs::path& path) {
    return relative_inside(fs::weakly_canonical(path.parent_path()) / path.filename(),
                           fs::canonical(copy))
        .has_value();
  };
  for (const FilePatch& file : since.files) {
    const fs::path now = copy / file.path;
    const fs::path earlier = copy / file.old_path;
    if (lies_in_copy(now) && (fs::is_symlink(now) || !git.text_at(commit, file.path))) {
      fs::remove(now);
    }
    if (const auto text = git.text_at(commit, file.old_path);
        text && lies_in_copy(earlier) && !fs::is_symlink(earlier)) {
      write_file(earlier, *text);
    }
  }
}

using TestsByName = std::multimap<std::string, const TestOutline*>;

const TestOutline* test_named(const TestOutline& wanted, const TestsByName& tests) {
  const TestOutline* elsewhere = nullptr;
  for (auto [test, end] = tests.equal_range(wanted.name); test != end; ++test) {
    if (test->second->file == wanted.file) {
      return test->second;
    }
    elsewhere = test->second;
  }
  return elsewhere;
}

/// One more way to compile a file takes nothing away, unless it brings a sanitizer.
std::vector<std::string> flags_that_differ(const FileOutline& old, const FileOutline& now) {
  const auto all_of = [](const FileOutline& file) {
    std::set<std::string> all;
    for (const std::set<std::string>& flags : file.flags) {
      all.insert(flags.begin(), flags.end());
    }
    return all;
  };
  std::vector<std::string> flags;
  std::ranges::set_symmetric_difference(all_of(old), all_of(now), std::back_inserter(flags));
  if (std::ranges::includes(now.flags, old.flags)) {
    std::erase_if(flags, [](const std::string& flag) { return !flag.starts_with("-fsanitize="); });
  }
  return flags;
}

/// As after a test has been renamed or split.
bool assertions_live_on(const TestOutline& old, const ProjectOutline& before,
                        const ProjectOutline& now) {
  const auto count_in = [](const ProjectOutline& project, const std::string& code) {
    std::size_t count = 0;
    for (const TestOutline& test : project.tests) {
      count += test.is_skipped ? 0 : test.sound.count(code);
    }
    return count;
  };
  return !old.sound.empty() && std::ranges::all_of(old.sound, [&](const std::string& code) {
    return count_in(now, code) >= count_in(before, code);
  });
}

} // namespace

ProjectOutline outline_at(const std::string& commit, const Patch& since, const Git& git,
                          const fs::path& project, unsigned jobs, Console& console) {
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
  copy_project(project, copy);
  take_back(since, commit, git, copy);
  Console nowhere(-1);
  Session session(open_project(copy, operator_names()), nowhere, jobs);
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
    if (left < old.mutants) {
      changes.push_back({"build", name,
                         fmt::format("{} of its {} are no longer compiled", old.mutants - left,
                                     count_of(old.mutants, "mutant"))});
    } else if (const auto flags = flags_that_differ(old, file->second); !flags.empty()) {
      changes.push_back({"build", name, "its flags differ in " + some_of(flags, 5)});
    }
  }
  return changes;
}

std::vector<ScoringChange> losses_of_tests(const ProjectOutline& before,
                                           const ProjectOutline& now) {
  std::vector<ScoringChange> changes;
  TestsByName by_name;
  for (const TestOutline& test : now.tests) {
    by_name.emplace(test.name, &test);
  }
  for (const TestOutline& old : before.tests) {
    const TestOutline* test = test_named(old, by_name);
    const auto flag = [&](const char* what) {
      changes.push_back({"test",
                         test != nullptr ? fmt::format("{}:{}", test->file, test->line) : old.file,
                         fmt::format("{} {}", old.name, what)});
    };
    const bool is_intact = test != nullptr && !test->is_skipped &&
                           test->sound.size() >= old.sound.size() && test->strong >= old.strong;
    if (old.is_skipped || is_intact || assertions_live_on(old, before, now)) {
      continue;
    }
    if (test == nullptr) {
      flag("was deleted, or is no longer run");
    } else {
      flag(test->is_skipped ? "was disabled" : "has fewer or weaker assertions");
    }
  }
  return changes;
}

} // namespace assay
