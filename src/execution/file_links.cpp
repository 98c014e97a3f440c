#include "execution/file_links.h"

#include <algorithm>

namespace assay {
namespace {

/// The file itself, something below it, or the names in its folder.
bool looks_up(const Reads& reads, const std::string& file) {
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
        set.groups[group].is_linked = set.groups[later].is_linked = true;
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
