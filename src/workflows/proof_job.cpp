#include "workflows/proof_job.h"

#include "support/mapped.h"

#include <algorithm>

namespace assay {

ASSAY_SERIALIZABLE(CompilerIdentity, macros, include_directory, target, system_directories)
ASSAY_SERIALIZABLE(PlanInput, units, compilers, root, texts, copies, selected, test_files)
ASSAY_SERIALIZABLE(Candidates, all, for_solver)
ASSAY_SERIALIZABLE(Proofs, equivalent, optimised_code, failures)

namespace {

Candidates open_candidates(const ShardWork& work, std::set<std::size_t> of_all_shards) {
  Candidates open{.elsewhere = std::move(of_all_shards)};
  for (const Json& task : work.tasks) {
    auto part = task.get<Candidates>();
    std::ranges::copy_if(part.all, std::back_inserter(open.all),
                         [&](std::size_t mutant) { return !work.answers.contains(mutant); });
    open.for_solver.merge(part.for_solver);
  }
  std::ranges::for_each(open.all, [&](std::size_t mutant) { open.elsewhere.erase(mutant); });
  return open;
}

/// Moves out what they hold on one mutant. The failures go with the first that is asked for.
Proofs take_part(Proofs& proofs, std::size_t mutant) {
  Proofs part{.failures = std::exchange(proofs.failures, {})};
  part.equivalent.insert(proofs.equivalent.extract(mutant));
  part.optimised_code.insert(proofs.optimised_code.extract(mutant));
  return part;
}

} // namespace

std::vector<Candidates> split_candidates(const Plan& plan, const Candidates& candidates,
                                         std::size_t shards) {
  constexpr std::size_t fewest = 16;
  const std::size_t most = std::max(fewest, (candidates.all.size() + shards - 1) / shards);
  std::vector<Candidates> parts;
  for (const std::size_t mutant : candidates.all) {
    if (parts.empty() || parts.back().all.size() == most ||
        plan.mutants[parts.back().all.back()].mutant.file != plan.mutants[mutant].mutant.file) {
      parts.emplace_back();
    }
    parts.back().all.push_back(mutant);
    if (candidates.for_solver.contains(mutant)) {
      parts.back().for_solver.insert(mutant);
    }
  }
  return parts;
}

Proofs spread_proofs(Cluster& cluster, const Plan& plan, const std::vector<Candidates>& parts,
                     const PlanInput& input, Progress& progress) {
  const auto task_for = [](const Candidates& part) {
    constexpr std::size_t cost_of_solver = 5;
    return Task{part, part.all, part.all.size() + (cost_of_solver * part.for_solver.size())};
  };
  std::vector<std::size_t> all;
  for (const Candidates& part : parts) {
    all.insert(all.end(), part.all.begin(), part.all.end());
  }
  Proofs proofs;
  cluster.run({JobKind::proofs, {{"plan", plan}, {"input", input}, {"candidates", all}}},
              mapped(parts, task_for), [&](std::size_t /*mutant*/, const Json& answer) {
                auto part = answer.get<Proofs>();
                proofs.equivalent.merge(part.equivalent);
                proofs.optimised_code.merge(part.optimised_code);
                proofs.failures.merge(part.failures);
                progress.advance();
              });
  return proofs;
}

void work_on_proofs(const Node& node) {
  auto input = node.job.data.at("input").get<PlanInput>();
  input.jobs = node.processors;
  const Candidates open =
      open_candidates(node.work, node.job.data.at("candidates").get<std::set<std::size_t>>());
  Progress progress(node.console, "Looking for equivalents", input.units.size());
  Proofs proofs =
      prove_equivalent(node.job.data.at("plan").get<Plan>(), open, std::move(input), progress);
  for (const std::size_t mutant : open.all) {
    node.answer(mutant, take_part(proofs, mutant));
  }
}

} // namespace assay
