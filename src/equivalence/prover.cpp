#include "equivalence/prover.h"

#include "equivalence/specialiser.h"
#include "equivalence/unit_module.h"
#include "helper/compiler_line.h"
#include "rewrite/frontend.h"
#include "rewrite/instrument.h"
#include "support/interrupt.h"
#include "support/parallel.h"

#include <algorithm>
#include <atomic>
#include <mutex>

namespace assay {
namespace {

/// What the units have shown so far. One difference anywhere settles a candidate.
struct Evidence {
  bool is_examined_elsewhere = false;
  std::atomic<bool> is_seen = false;
  std::atomic<bool> differs = false;
  std::atomic<bool> needed_solver = false;
  std::atomic<std::uint64_t> optimised_code = 0; ///< In the first unit that reads it.
};

/// The solver costs more than the optimiser, and gains next to nothing where code is taken away.
bool suits_solver(const Mutant& mutant) {
  return mutant.operator_name != "statement" && mutant.operator_name != "function_body" &&
         mutant.operator_name != "return_value" && mutant.operator_name != "increment";
}

class Prover {
public:
  Prover(const Plan& plan, const Candidates& candidates, PlanInput input)
      : plan_(plan), for_solver_(candidates.for_solver), input_(std::move(input)),
        evidence_(plan.mutants.size()) {
    const std::set<std::size_t> wanted(candidates.all.begin(), candidates.all.end());
    for (const auto& [file, hooks] : plan.hooks) {
      std::vector<PlacedHook> placed;
      for (const Hook& hook : hooks) {
        if (hook.role == HookRole::mutant && candidates.elsewhere.contains(hook.mutant)) {
          placed.push_back({&hook, hook.mutant});
          evidence_[hook.mutant].is_examined_elsewhere = true;
        } else if (hook.role == HookRole::mutant && wanted.contains(hook.mutant)) {
          placed.push_back({&hook, hook.mutant});
          for (const std::string& unit : plan.read_by.at(file)) {
            read_by_unit_[unit].insert(hook.mutant);
          }
        }
      }
      input_.texts[file] = instrument(input_.texts.at(file), placed).text;
    }
  }

  void examine_all(Progress& progress) {
    // The project's own files settle most candidates, and the tests take longest to compile.
    std::ranges::stable_partition(
        input_.units, [&](const Unit& unit) { return input_.selected.contains(name_of(unit)); });
    for (const Unit& unit : input_.units) {
      for (const std::uint32_t mutant : read_by_unit_[name_of(unit)]) {
        first_reader_.try_emplace(mutant, &unit);
      }
    }
    parallel_for(input_.units.size(), input_.jobs, [&](std::size_t index, std::size_t /*thread*/) {
      throw_if_interrupted();
      examine(input_.units[index]);
      progress.advance();
    });
  }

  Proofs proofs() const {
    Proofs proofs{.failures = failures_};
    for (std::size_t mutant = 0; mutant < evidence_.size(); ++mutant) {
      if (evidence_[mutant].is_seen && !evidence_[mutant].differs) {
        proofs.equivalent[mutant] =
            evidence_[mutant].needed_solver ? proof_by_solver : proof_by_optimiser;
      } else if (evidence_[mutant].optimised_code != 0) {
        proofs.optimised_code[mutant] = evidence_[mutant].optimised_code;
      }
    }
    return proofs;
  }

private:
  std::string name_of(const Unit& unit) const { return relative_to(unit.file, input_.root); }

  void examine(const Unit& unit) {
    const auto read = read_by_unit_.find(name_of(unit));
    const auto is_open = [&](std::uint32_t mutant) {
      const Evidence& evidence = evidence_[mutant];
      return !evidence.is_examined_elsewhere &&
             (!evidence.differs || is_first_reader(unit, mutant));
    };
    if (read == read_by_unit_.end() || std::ranges::none_of(read->second, is_open)) {
      return;
    }
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    const UnitModule compiled = compile_to_module(unit, input_, context);
    if (compiled.module == nullptr) {
      const std::scoped_lock lock(mutex_);
      failures_[name_of(unit)] = compiled.errors;
      for (const std::uint32_t mutant : read->second) {
        evidence_[mutant].differs = true;
      }
      return;
    }
    const auto has_fixed_callers = [&](std::uint32_t mutant) {
      return is_source_file(plan_.mutants[mutant].mutant.file) &&
             !input_.test_files.contains(name_of(unit));
    };
    const auto is_for_solver = [&](std::uint32_t mutant) {
      return for_solver_.contains(mutant) && suits_solver(plan_.mutants[mutant].mutant);
    };
    with_deep_stack([&] {
      compare_switches(
          *compiled.module, {is_open, has_fixed_callers, is_for_solver},
          [&](std::uint32_t mutant, SwitchAnswer answer) { note(unit, mutant, answer); });
    });
  }

  bool is_first_reader(const Unit& unit, std::uint32_t mutant) const {
    const auto first = first_reader_.find(mutant);
    return first != first_reader_.end() && first->second == &unit;
  }

  void note(const Unit& unit, std::uint32_t mutant, SwitchAnswer answer) {
    Evidence& evidence = evidence_[mutant];
    (answer.is_same ? evidence.is_seen : evidence.differs) = true;
    if (answer.needed_solver) {
      evidence.needed_solver = true;
    }
    if (is_first_reader(unit, mutant)) {
      evidence.optimised_code += answer.optimised_code;
    }
  }

  const Plan& plan_;
  const std::set<std::size_t>& for_solver_;
  std::map<std::uint32_t, const Unit*> first_reader_;
  PlanInput input_;
  std::vector<Evidence> evidence_;
  std::map<std::string, std::set<std::uint32_t>> read_by_unit_;
  std::map<std::string, std::string> failures_;
  std::mutex mutex_;
};

} // namespace

bool can_be_proved(const PlannedMutant& mutant) {
  return mutant.built_alone_because.empty() && !mutant.runs_at_compile_time &&
         !mutant.mutant.is_from_catalog();
}

Proofs prove_equivalent(const Plan& plan, const Candidates& candidates, PlanInput input,
                        Progress& progress) {
  Prover prover(plan, candidates, std::move(input));
  prover.examine_all(progress);
  return prover.proofs();
}

} // namespace assay
