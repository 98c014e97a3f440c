#include "workflows/shard.h"

#include "support/elf.h"
#include "support/hash.h"
#include "support/text.h"
#include "support/version.h"

#include <algorithm>

namespace assay {
namespace {

/// Which test kills a mutant first depends on what killed its earlier neighbours. So that a shard
/// says what a single run would, it decides those too, in the rare case that it lacks them.
Mutants with_earlier_neighbours(const Exposures& exposures, const Mutants& own,
                                const Mutants& all) {
  Mutants needed;
  for (const Mutants& run : neighbourhoods(exposures.plan, all)) {
    bool is_needed = false;
    for (const std::size_t index : Mutants(run.rbegin(), run.rend())) {
      const bool is_own = std::ranges::binary_search(own, index);
      const bool is_switched = exposures.of_switch(index) != nullptr;
      is_needed = is_needed || (is_own && is_switched);
      if (is_own || (is_needed && is_switched)) {
        needed.push_back(index);
      }
    }
  }
  std::ranges::sort(needed);
  return needed;
}

/// Without the paths, which differ between checkouts.
Json flags_of(const Workspace& workspace) {
  const fs::path& root = workspace.project().root;
  const fs::path& copy = workspace.copy().folder();
  const fs::path& source = workspace.copy().source();
  std::set<std::string> commands;
  for (const Unit& unit : workspace.units()) {
    std::string command = unit.file + " " + join(unit.flags, " ");
    for (const fs::path& folder : {source, copy, root}) {
      command = replace_all(command, folder.native(), "");
    }
    commands.insert(command);
  }
  return commands;
}

/// The project's own files among these. Others in its folder, such as results, need not agree.
Json versions_of(const std::set<std::string>& names, const LockedProject& project) {
  constexpr std::uint64_t largest_to_read = 256 << 20;
  std::map<std::string, std::string> versions;
  for (const std::string& name : names) {
    if (const auto file = project.inventory.find(name); file != project.inventory.end()) {
      const std::uint64_t size = file->second.stamp.size;
      versions[name] = size > largest_to_read
                           ? std::to_string(size)
                           : hash_of(try_read_file(project.root / name).value_or(""));
    }
  }
  return versions;
}

std::map<std::string, std::string> fingerprint_of(const Probed& probed, const Mutants& mutants,
                                                  const RunResult& result, bool proves) {
  const Workspace& workspace = *probed.built.workspace;
  const LockedProject& project = workspace.project();
  const Plan& plan = probed.built.plan();
  const WorkCopy& copy = workspace.copy();
  std::set<std::string> code;
  for (const auto& [name, readers] : plan.read_by) {
    code.insert(name);
  }
  std::set<std::string> reads; // Thousands of groups may open the same program.
  for (const TestBatch& group : probed.tests.groups) {
    reads.insert(group.reads.begin(), group.reads.end());
  }
  std::set<std::string> data;
  for (const std::string& path : reads) {
    if (!is_elf_file(copy.folder() / path)) {
      data.insert(relative_to(copy.folder() / path, copy.source()));
    }
  }
  Json edits;
  for (const std::size_t index : mutants) {
    edits.push_back({plan.mutants[index].mutant.id, plan.mutants[index].mutant.edits});
  }
  const auto hash = [](const Json& value) { return hash_of(pack(value)); };
  return {{"version of assay", assay_version()},
          {"code", hash(versions_of(code, project))},
          {"test data", hash(versions_of(data, project))},
          {"configuration", hash(versions_of({config_file_name}, project))},
          {"compiler flags", hash(flags_of(workspace))},
          {"options", hash({result.engine, result.suites, result.has_matrix, proves})},
          {"tests", hash({result.tests, result.omitted_tests})},
          {"mutants", hash(edits)}};
}

} // namespace

Mutants needed_by_shard(const Plan& plan, const Mutants& mutants, const Mutants& own) {
  Mutants needed;
  for (const Mutants& run : neighbourhoods(plan, mutants)) {
    if (std::ranges::any_of(
            run, [&](std::size_t index) { return std::ranges::binary_search(own, index); })) {
      needed.insert(needed.end(), run.begin(), run.end());
    }
  }
  return needed;
}

Decided decide_shard(Decider& decider, const Probed& probed, const Mutants& mutants,
                     const Mutants& own, Engine engine) {
  Verdicts verdicts = decider.decide(
      engine == Engine::fast ? with_earlier_neighbours(probed.exposures(), own, mutants) : own);
  std::erase_if(verdicts, [&](const auto& verdict) {
    return !std::ranges::binary_search(own, verdict.first);
  });
  return {own, std::move(verdicts), probed.built.counted_among(mutants).size()};
}

ShardFile shard_file_of(const Probed& probed, const Mutants& mutants, const Decided& own,
                        const RunResult& result, bool proves) {
  ShardFile file{.whole = mutants.size(),
                 .fingerprint = fingerprint_of(probed, mutants, result, proves)};
  for (const std::size_t index : own.mutants) {
    file.positions.push_back(
        static_cast<std::size_t>(std::ranges::lower_bound(mutants, index) - mutants.begin()));
  }
  return file;
}

} // namespace assay
