#include "workflows/proofs.h"

#include "incremental/compiler_answers.h"
#include "support/text.h"
#include "workflows/proof_job.h"

#include <algorithm>

namespace assay {
namespace {

Proofs run_prover(const Planned& planned, const Candidates& mutants, RunLog& log,
                  Cluster* cluster) {
  const Phase phase(log, "proofs");
  const PlanInput input = parser_input(*planned.workspace, planned.parsed);
  const Plan& plan = planned.plan();
  const auto parts = cluster != nullptr ? split_candidates(plan, mutants, cluster->shards())
                                        : std::vector<Candidates>();
  const bool is_spread = parts.size() > 1;
  Progress progress(log.console,
                    "Looking for equivalents among " + count_of(mutants.all.size(), "mutant"),
                    is_spread ? mutants.all.size() : input.units.size());
  Proofs proofs = is_spread ? spread_proofs(*cluster, plan, parts, input, progress)
                            : prove_equivalent(plan, mutants, input, progress);
  if (!proofs.failures.empty()) {
    const auto& [file, errors] = *proofs.failures.begin();
    log.warn(fmt::format(
        "Clang cannot compile {} for the prover, so no mutant in the code that they read is proved "
        "equivalent. The first is {}: {}",
        count_of(proofs.failures.size(), "file"), file,
        in_brief(log.console.with_own_paths(errors), 200)));
  }
  return proofs;
}

/// Vendored code is not parsed, so nothing is known of what it makes of the project's headers.
bool vendored_code_includes_headers(const PlanInput& input, const Inventory& inventory) {
  std::set<std::string> headers;
  for (const std::string& name : input.selected) {
    headers.insert(fs::path(name).filename());
  }
  const auto includes_one = [&](std::string_view line) {
    const std::size_t end = line.find_last_of("\">");
    const std::string_view path = line.substr(0, end);
    return end != std::string_view::npos && contains(line, "include") &&
           headers.contains(std::string(path.substr(path.find_last_of("\"</") + 1)));
  };
  return std::ranges::any_of(input.vendored_files, [&](const std::string& name) {
    return std::ranges::any_of(split_lines(inventory.at(name).content), includes_one);
  });
}

/// As it is stored: the method of a proof, or else the hash of its code, or nothing.
std::string answer_in(const Proofs& proofs, std::size_t mutant) {
  if (proofs.equivalent.contains(mutant)) {
    return proofs.equivalent.at(mutant);
  }
  const auto code = proofs.optimised_code.find(mutant);
  return code != proofs.optimised_code.end() ? std::to_string(code->second >> 1U) : "";
}

void take_answer(const std::string& answer, std::size_t mutant, Proofs& proofs) {
  if (const std::optional<long long> code = parse_integer(answer)) {
    proofs.optimised_code[mutant] = static_cast<std::uint64_t>(*code);
  } else if (!answer.empty()) {
    proofs.equivalent[mutant] = answer;
  }
}

} // namespace

Proofs find_equivalent(Session& session, const Planned& planned, const Verdicts& verdicts,
                       Cluster* cluster) {
  const Plan& plan = planned.plan();
  const Inventory& inventory = session.project.inventory;
  const auto stored = [&](const std::string& question) {
    return CompilerAnswers(session.cache.answers(question, planned.parsed, inventory),
                           planned.parsed, inventory);
  };
  CompilerAnswers with_solver = stored("proofs");
  CompilerAnswers without_solver = stored("proofs of the unreached");
  Proofs proofs;
  Candidates open;
  const bool knows_headers = !vendored_code_includes_headers(planned.parsed.input, inventory);
  for (const auto& [index, verdict] : verdicts) {
    const Mutant& mutant = plan.mutants[index].mutant;
    const bool is_reached = verdict.status != Status::no_coverage;
    if (!can_be_proved(plan.mutants[index]) || !(knows_headers || is_source_file(mutant.file))) {
      continue;
    }
    if (const auto answer = (is_reached ? with_solver : without_solver).answer_for(mutant)) {
      take_answer(*answer, index, proofs);
      continue;
    }
    open.all.push_back(index);
    if (is_reached) {
      open.for_solver.insert(index);
    }
  }
  if (open.all.empty()) {
    return proofs;
  }
  const Proofs fresh = run_prover(planned, open, session.log, cluster);
  for (const std::size_t index : open.all) {
    const std::string answer = answer_in(fresh, index);
    (open.for_solver.contains(index) ? with_solver : without_solver)
        .note(plan.mutants[index].mutant, answer);
    take_answer(answer, index, proofs);
  }
  with_solver.save();
  without_solver.save();
  return proofs;
}

Proofs prove(Session& session, const Planned& planned, const Verdicts& verdicts,
             const Scoring& scoring) {
  if (!scoring.proves || !session.project.config.prove) {
    return {};
  }
  Verdicts undetected = verdicts;
  std::erase_if(undetected, [](const auto& one) { return !is_undetected(one.second.status); });
  return find_equivalent(session, planned, undetected, scoring.cluster.get());
}

} // namespace assay
