#include "workflows/proofs.h"

#include "equivalence/prover.h"
#include "incremental/compiler_answers.h"
#include "support/text.h"

namespace assay {
namespace {

Proofs run_prover(const Planned& planned, const Mutants& mutants, RunLog& log) {
  const Phase phase(log, "proofs");
  const PlanInput input = parser_input(*planned.workspace, planned.parsed);
  Progress progress(log.console,
                    "Looking for equivalents among " + count_of(mutants.size(), "mutant"),
                    input.units.size());
  Proofs proofs = prove_equivalent(planned.parsed.plan, mutants, input, progress);
  if (!proofs.failures.empty()) {
    const auto& [file, errors] = *proofs.failures.begin();
    log.warn(fmt::format(
        "Clang cannot compile {} for the prover, so no mutant in the code that they read is proved "
        "equivalent. The first is {}: {}",
        count_of(proofs.failures.size(), "file"), file,
        in_brief(replace_all(errors, input.root.string() + "/", ""), 200)));
  }
  return proofs;
}

} // namespace

std::set<std::size_t> find_equivalent(Session& session, const Planned& planned,
                                      const Mutants& mutants) {
  const Plan& plan = planned.plan();
  const Inventory& inventory = session.project.inventory;
  CompilerAnswers reuse(session.cache.answers("proofs", planned.parsed, inventory), planned.parsed,
                        inventory);
  std::set<std::size_t> proved;
  Mutants open;
  for (const std::size_t index : mutants) {
    const std::optional<std::string> answer =
        can_be_proved(plan.mutants[index]) ? reuse.answer_for(plan.mutants[index].mutant) : "";
    if (!answer.has_value()) {
      open.push_back(index);
    } else if (!answer->empty()) {
      proved.insert(index);
    }
  }
  if (open.empty()) {
    return proved;
  }
  proved.merge(run_prover(planned, open, session.log).equivalent);
  for (const std::size_t index : open) {
    reuse.note(plan.mutants[index].mutant, proved.contains(index) ? proof_method : "");
  }
  reuse.save();
  return proved;
}

std::set<std::size_t> prove(Session& session, const Planned& planned, const Verdicts& verdicts,
                            const Scoring& scoring) {
  if (!scoring.proves || !session.project.config.prove) {
    return {};
  }
  Mutants undetected;
  for (const auto& [index, verdict] : verdicts) {
    if (is_undetected(verdict.status)) {
      undetected.push_back(index);
    }
  }
  return find_equivalent(session, planned, undetected);
}

} // namespace assay
