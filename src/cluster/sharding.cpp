#include "cluster/sharding.h"

#include "cluster/balance.h"

#include <algorithm>
#include <numeric>

namespace assay {
namespace {

/// Its unit is the cost of one switched mutant. One in a function with a loop may never end, and so
/// costs more.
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

} // namespace

std::vector<std::size_t> share_of(const Plan& plan, const std::vector<std::size_t>& mutants,
                                  Shard shard) {
  const CostModel model(plan);
  const std::uint64_t total =
      std::transform_reduce(mutants.begin(), mutants.end(), std::uint64_t(0), std::plus(),
                            [&](std::size_t index) { return model.cost_of(index); });
  // Neighbours stay together, unless that would leave the shards uneven.
  const std::uint64_t most_for_one = std::max<std::uint64_t>(total / shard.count / 4, 1);
  std::vector<Mutants> items;
  std::vector<std::uint64_t> costs;
  for (const Mutants& run : neighbourhoods(plan, mutants)) {
    for (const std::size_t index : run) {
      if (index == run.front() || costs.back() + model.cost_of(index) > most_for_one) {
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

} // namespace assay
