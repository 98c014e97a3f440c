#include "execution/file_links.h"

#include <algorithm>

namespace assay {
namespace {

/// The file itself, something below it, or the names in its folder.
bool looks_up(const Reads& reads, const std::string& leftover) {
  const std::string file = path_of_read(leftover);
  const fs::path folder = fs::path(file).parent_path();
  const auto below = reads.lower_bound(file + "/");
  return file == unknown_reads || reads.contains(unknown_reads) || reads.contains(file) ||
         (below != reads.end() && below->starts_with(file + "/")) ||
         reads.contains((folder.empty() ? "." : folder.native()) + "/");
}

bool looks_up_any(const Reads& reads, const std::set<std::string>& files) {
  return std::ranges::any_of(files, [&](const std::string& file) { return looks_up(reads, file); });
}

bool receives(const TestSet& set, std::size_t later, std::size_t earlier,
              const std::set<std::string>& leftovers) {
  const Program& program = set.programs[set.groups[later].program];
  const auto is_run_with = [&](const std::vector<TestCommand>& fixtures, std::size_t group) {
    return std::ranges::count(fixtures, set.declared[group].name, &TestCommand::name) > 0;
  };
  // An oracle's command is run apart from the others by its very definition.
  return program.command.oracle == nullptr &&
         set.programs[set.groups[earlier].program].command.oracle == nullptr &&
         looks_up_any(set.groups[later].reads, leftovers) &&
         !is_run_with(program.before, earlier) &&
         !is_run_with(set.programs[set.groups[earlier].program].after, later);
}

/// Tests often keep their own files in one folder, which each of them makes if it is missing.
void link_pair(TestSet& set, std::size_t earlier, std::size_t later) {
  std::set<std::string> shared;
  std::set<std::string> others;
  for (const std::string& file : set.groups[earlier].leftovers) {
    const bool is_shared = file.ends_with('/') && set.groups[later].leftovers.contains(file);
    (is_shared ? shared : others).insert(file);
  }
  if (receives(set, later, earlier, others)) {
    set.groups[earlier].is_linked = set.groups[later].is_linked = true;
  } else {
    set.groups[later].shared_folders.merge(shared);
  }
}

} // namespace

void link_groups(TestSet& set) {
  Reads all;
  for (const TestBatch& group : set.groups) {
    all.insert(group.reads.begin(), group.reads.end());
  }
  for (std::size_t group = 0; group < set.groups.size(); ++group) {
    const std::set<std::string>& leftovers = set.groups[group].leftovers;
    for (std::size_t later = looks_up_any(all, leftovers) ? group + 1 : SIZE_MAX;
         later < set.groups.size(); ++later) {
      if (receives(set, later, group, leftovers)) {
        link_pair(set, group, later);
      }
    }
  }
}

bool passes_files_on(const TestSet& set, std::size_t group,
                     const std::set<std::string>& leftovers) {
  for (std::size_t later = group + 1; later < set.groups.size(); ++later) {
    if (receives(set, later, group, leftovers)) {
      return true;
    }
  }
  return false;
}

} // namespace assay
