#include "cluster/sharding.h"

#include "cluster/balance.h"
#include "support/elf.h"
#include "support/hash.h"
#include "support/text.h"
#include "support/version.h"

#include <algorithm>
#include <numeric>

namespace assay {
namespace {

using Mutants = std::vector<std::size_t>;

/// In runs of a switched mutant. One in a function with a loop may never end, which costs the most.
class CostModel {
public:
  explicit CostModel(const Plan& plan) : plan_(plan) {
    for (const auto& [file, hooks] : plan.hooks) {
      const auto functions = plan.functions.find(file);
      for (const Hook& hook : hooks) {
        if (hook.role == HookRole::step && hook.form != HookForm::entry &&
            functions != plan.functions.end()) {
          const FunctionSpan* around = function_around(functions->second, hook.span);
          with_loops_.emplace(file, around != nullptr ? around->name : "");
        }
      }
    }
  }

  std::uint64_t cost_of(std::size_t index) const {
    constexpr std::uint64_t compiling_a_file = 40;
    const PlannedMutant& planned = plan_.mutants[index];
    const Mutant& mutant = planned.mutant;
    if (mutant.is_ignored()) {
      return 0;
    }
    const auto readers = plan_.read_by.find(mutant.file);
    const std::uint64_t build =
        compiling_a_file * (readers != plan_.read_by.end() ? readers->second.size() : 1);
    if (!planned.built_alone_because.empty()) {
      return build;
    }
    return (with_loops_.contains({mutant.file, mutant.function}) ? 3 : 1) +
           (planned.runs_at_compile_time ? build / 2 : 0);
  }

private:
  const Plan& plan_;
  std::set<std::pair<std::string, std::string>> with_loops_;
};

/// Which test kills a mutant first depends on what killed its earlier neighbours. So that a shard
/// says what a single run would, it decides those too, in the rare case that it lacks them.
Mutants with_earlier_neighbours(const Campaign& campaign, const Mutants& own, const Mutants& all) {
  Mutants needed;
  for (const Mutants& run : neighbourhoods(campaign.survey().plan, all)) {
    bool is_needed = false;
    for (const std::size_t index : Mutants(run.rbegin(), run.rend())) {
      const bool is_own = std::ranges::binary_search(own, index);
      const bool is_switched = campaign.exposure_of(index) != nullptr;
      is_needed = is_needed || (is_own && is_switched);
      if (is_own || (is_needed && is_switched)) {
        needed.push_back(index);
      }
    }
  }
  std::ranges::sort(needed);
  return campaign.counted_among(needed);
}

/// Without the paths, which differ between checkouts.
Json flags_of(Campaign& campaign) {
  const fs::path& root = campaign.session().project.root;
  const fs::path& copy = campaign.workspace().copy().folder();
  const fs::path& source = campaign.workspace().copy().source();
  std::set<std::string> commands;
  for (const Unit& unit : campaign.workspace().units()) {
    std::string command = unit.file + " " + join(unit.flags, " ");
    for (const fs::path& folder : {source, copy, root}) {
      command = replace_all(command, folder.native(), "");
    }
    commands.insert(command);
  }
  return commands;
}

/// The project's own files among these. Others in its folder, such as results, need not agree.
Json versions_of(const std::set<std::string>& names, const Session& session) {
  constexpr std::uint64_t largest_to_read = 256 << 20;
  std::map<std::string, std::string> versions;
  for (const std::string& name : names) {
    if (const auto file = session.inventory.find(name); file != session.inventory.end()) {
      const std::uint64_t size = file->second.stamp.size;
      versions[name] = size > largest_to_read
                           ? std::to_string(size)
                           : hash_of(try_read_file(session.project.root / name).value_or(""));
    }
  }
  return versions;
}

std::map<std::string, std::string> fingerprint_of(Campaign& campaign, const Mutants& mutants,
                                                  const RunResult& result, Scoring scoring) {
  const Session& session = campaign.session();
  const Plan& plan = campaign.survey().plan;
  const WorkCopy& copy = campaign.workspace().copy();
  std::set<std::string> code;
  for (const auto& [name, readers] : plan.read_by) {
    code.insert(name);
  }
  std::set<std::string> reads; // Thousands of groups may open the same program.
  for (const Piece& group : campaign.tests().groups) {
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
          {"code", hash(versions_of(code, session))},
          {"test data", hash(versions_of(data, session))},
          {"configuration", hash(versions_of({config_file_name}, session))},
          {"compiler flags", hash(flags_of(campaign))},
          {"options", hash({result.engine, result.suites, result.has_matrix, scoring.proves})},
          {"tests", hash({result.tests, result.omitted_tests})},
          {"mutants", hash(edits)}};
}

} // namespace

std::vector<std::size_t> share_of(const Plan& plan, const std::vector<std::size_t>& mutants,
                                  Shard shard) {
  const CostModel model(plan);
  const std::uint64_t total =
      std::transform_reduce(mutants.begin(), mutants.end(), std::uint64_t(0), std::plus(),
                            [&](std::size_t index) { return model.cost_of(index); });
  // Neighbours stay together, unless that would leave the shards uneven.
  const std::uint64_t dearest = std::max<std::uint64_t>(total / shard.count / 4, 1);
  std::vector<Mutants> items;
  std::vector<std::uint64_t> costs;
  for (const Mutants& run : neighbourhoods(plan, mutants)) {
    for (const std::size_t index : run) {
      if (index == run.front() || costs.back() + model.cost_of(index) > dearest) {
        items.emplace_back();
        costs.push_back(0);
      }
      items.back().push_back(index);
      costs.back() += model.cost_of(index);
    }
  }
  const std::vector<std::size_t> part_of = balance(costs, shard.count);
  Mutants own;
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (part_of[item] + 1 == shard.number) {
      own.insert(own.end(), items[item].begin(), items[item].end());
    }
  }
  return own;
}

ShardFile score_shard(Campaign& campaign, const std::vector<std::size_t>& mutants, Shard shard,
                      Scoring scoring) {
  const Mutants own = share_of(campaign.survey().plan, mutants, shard);
  Verdicts verdicts =
      campaign.decide(scoring.engine, scoring.engine == Engine::fast
                                          ? with_earlier_neighbours(campaign, own, mutants)
                                          : campaign.counted_among(own));
  std::erase_if(verdicts, [&](const auto& verdict) {
    return !std::ranges::binary_search(own, verdict.first);
  });
  ShardFile file{.result = score_decided(campaign, own, verdicts, scoring),
                 .whole = mutants.size()};
  file.result.chosen_from = campaign.counted_among(mutants).size();
  file.fingerprint = fingerprint_of(campaign, mutants, file.result, scoring);
  for (const std::size_t index : own) {
    file.positions.push_back(
        static_cast<std::size_t>(std::ranges::lower_bound(mutants, index) - mutants.begin()));
  }
  return file;
}

} // namespace assay
