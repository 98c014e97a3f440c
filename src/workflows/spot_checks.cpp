#include "workflows/spot_checks.h"

#include "engine/rebuild_engine.h"
#include "execution/own_commands.h"
#include "execution/timeouts.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "workflows/sampling.h"

#include <algorithm>
#include <array>

namespace assay {
namespace {

constexpr std::uint64_t seed_of_checks = 1;

class FastPathCheck {
public:
  FastPathCheck(Session& session, const Probed& probed, const Verdicts& verdicts)
      : session_(session), probed_(probed), verdicts_(verdicts), set_(probed.tests), record_(set_) {
  }

  std::optional<TestChoice> run() {
    Mutants sample = some_that_are(Status::killed);
    std::ranges::copy(some_that_are(Status::survived), std::back_inserter(sample));
    if (sample.empty()) {
      return std::nullopt;
    }
    const Phase phase(session_.log, "mutants");
    Progress progress(session_.log.console,
                      "Checking some verdicts with the project's own commands", sample.size());
    const Built& built = probed_.built;
    workers_ = make_workers(session_.project, {built.workspace->copy_site(), built.points.size()},
                            sample.size());
    std::vector<char> differs(sample.size());
    parallel_for(sample.size(), workers_.size(), [&](std::size_t position, std::size_t worker) {
      differs[position] = suite_disagrees(sample[position], worker) ? 1 : 0;
      progress.advance();
    });
    for (std::size_t position = 0; position < sample.size(); ++position) {
      if (auto remedy = differs[position] != 0 ? remedy_for(sample[position]) : std::nullopt) {
        return remedy;
      }
    }
    return std::nullopt;
  }

private:
  Mutants some_that_are(Status status) const {
    constexpr std::size_t count = 2;
    const Exposures exposures = probed_.exposures();
    Mutants candidates;
    for (const auto& [index, verdict] : verdicts_) {
      if (verdict.status == status && verdict.method == Method::shared && !verdict.varies &&
          !exposures.acts_beyond_its_switch(index)) {
        candidates.push_back(index);
      }
    }
    Mutants sample = shuffled(probed_.built.plan(), candidates, seed_of_checks);
    sample.resize(std::min(sample.size(), count));
    return sample;
  }

  TrialRunner runner(std::size_t worker) const {
    return runner_on(*workers_[worker], set_, session_.project.config.limits);
  }

  MutantTrial trial_for(std::size_t mutant, const TestBatch& batch) const {
    const Arming arming{Arming::Mode::mutant, probed_.built.points.point_of_mutant(mutant)};
    return {with_step_budget(arming, batch, /*is_merged=*/false, grace_period_for(1)),
            /*fork=*/false, /*fail_fast=*/false};
  }

  Trial try_with(std::size_t mutant, const TestBatch& batch, std::size_t worker = 0) {
    return Confirmer(record_, 0).run(runner(worker), batch, trial_for(mutant, batch));
  }

  /// The verdict is confirmed already, so one run that agrees with it is enough.
  bool suite_disagrees(std::size_t mutant, std::size_t worker) {
    const auto disagrees = [&](const Trial& trial) {
      return trial.outcome.status != TestStatus::not_started &&
             trial.passed() == is_detected(verdicts_.at(mutant).status);
    };
    MutantTrial wanted = trial_for(mutant, *set_.whole);
    wanted.confirms_timeout = !is_detected(verdicts_.at(mutant).status);
    const Trial first = runner(worker)(*set_.whole, wanted);
    if (first.passed() || !(disagrees(first) || first.outcome.is_unheeded)) {
      return disagrees(first);
    }
    return disagrees(try_with(mutant, *set_.whole, worker));
  }

  /// The group by the project's own command, with room for the time that the command itself takes.
  TestBatch own_batch(std::uint32_t group) {
    TestBatch batch = add_own_batch(set_, {group});
    batch.steps = set_.whole->steps;
    batch.needs = set_.whole->needs;
    return batch;
  }

  bool is_killer(std::uint32_t group, const Verdict& verdict) const {
    const auto names_it = [&](const std::string& name) { return name == verdict.killed_by.at(0); };
    return names_it(set_.programs[set_.groups[group].program].command.name) ||
           std::ranges::any_of(set_.groups[group].tests,
                               [&](TestIndex test) { return names_it(set_.tests[test].name); });
  }

  /// Nothing if assay is stricter on purpose: by an oracle, or by results that are missing.
  std::optional<TestChoice> remedy_for(std::size_t mutant) {
    const Verdict& verdict = verdicts_.at(mutant);
    TestChoice choice = probed_.choice;
    for (const std::uint32_t group :
         probed_.probe.deciding(*probed_.exposures().of_switch(mutant))) {
      const bool has_oracle = set_.declared[group].oracle != nullptr;
      if (is_detected(verdict.status) && is_killer(group, verdict)) {
        const Trial fast = try_with(mutant, set_.groups[group]);
        if (has_oracle || (!fast.passed() && fast.process.succeeded())) {
          return std::nullopt;
        }
        choice.by_own_command.insert(set_.declared[group].name);
      } else if (!is_detected(verdict.status) && !has_oracle &&
                 !try_with(mutant, own_batch(group)).passed()) {
        choice.by_own_command.insert(set_.declared[group].name);
      }
    }
    choice.is_in_order = choice.by_own_command == probed_.choice.by_own_command;
    return choice;
  }

  Session& session_;
  const Probed& probed_;
  const Verdicts& verdicts_;
  TestSet set_;
  TrackRecord record_;
  Workers workers_;
};

bool overlap(const Mutant& one, const Mutant& other) {
  return std::ranges::any_of(one.edits, [&](const Edit& first) {
    return std::ranges::any_of(other.edits, [&](const Edit& second) {
      return first.file == second.file && first.offset <= second.offset + second.original.size() &&
             second.offset <= first.offset + first.original.size();
    });
  });
}

/// In few files, and in headers only if there are no others, so that the build is short. A file
/// that some tool of the build has read goes first, since no hook sees what becomes of it there.
Mutants fitting_one_build(const Built& built, const Mutants& mutants) {
  constexpr std::size_t most_mutants = 16;
  constexpr std::size_t most_files = 4;
  const auto mutant_at = [&](std::size_t index) -> const Mutant& {
    return built.plan().mutants[index].mutant;
  };
  const std::set<std::string> read =
      built.workspace->record().read_by_tools().value_or(std::set<std::string>());
  const auto rank = [&](std::size_t index) {
    return read.contains(mutant_at(index).file) ? 0 : is_source_file(mutant_at(index).file) ? 1 : 2;
  };
  Mutants order = shuffled(built.plan(), mutants, seed_of_checks);
  std::ranges::stable_sort(order, {}, rank);
  Mutants sample;
  std::set<std::string> files;
  for (const std::size_t index : order) {
    const Mutant& mutant = mutant_at(index);
    if (sample.size() == most_mutants || (rank(index) == 2 && rank(order[0]) < 2)) {
      break;
    }
    if ((files.size() < most_files || files.contains(mutant.file)) &&
        std::ranges::none_of(
            sample, [&](std::size_t other) { return overlap(mutant, mutant_at(other)); })) {
      sample.push_back(index);
      files.insert(mutant.file);
    }
  }
  std::ranges::sort(sample);
  return sample;
}

/// They are built together, and in halves if the tests then fail.
Verdicts detected_among(const Mutants& mutants, const Plan& plan, MutantBuild& builder,
                        RebuildSetting setting) {
  Mutant together = plan.mutants[mutants.at(0)].mutant;
  for (const std::size_t index : Mutants(mutants.begin() + 1, mutants.end())) {
    std::ranges::copy(plan.mutants[index].mutant.edits, std::back_inserter(together.edits));
  }
  setting.confirms_timeout = mutants.size() == 1;
  const Verdict verdict = decide_by_rebuild(together, builder, setting);
  if (verdict.status == Status::survived || mutants.size() == 1) {
    return is_detected(verdict.status) ? Verdicts{{mutants[0], verdict}} : Verdicts();
  }
  // Neighbours are parted first, since two that are harmless alone may together make a loop
  // endless.
  std::array<Mutants, 2> halves;
  for (std::size_t position = 0; position < mutants.size(); ++position) {
    halves.at(position % 2).push_back(mutants[position]);
  }
  Verdicts detected = detected_among(halves[0], plan, builder, setting);
  detected.merge(detected_among(halves[1], plan, builder, setting));
  return detected;
}

} // namespace

std::optional<TestChoice> check_fast_path(Session& session, const Probed& probed,
                                          const Verdicts& verdicts) {
  if (!probed.tests.whole || probed.choice.is_in_order) {
    return std::nullopt;
  }
  return FastPathCheck(session, probed, verdicts).run();
}

Verdicts detected_as_edits(Session& session, const Probed& probed, const Verdicts& verdicts) {
  const Exposures exposures = probed.exposures();
  Mutants undetected;
  for (const auto& [index, verdict] : verdicts) {
    if (is_undetected(verdict.status) && !verdict.varies && exposures.of_switch(index) != nullptr &&
        !exposures.acts_beyond_its_switch(index)) {
      undetected.push_back(index);
    }
  }
  const Mutants sample = fitting_one_build(probed.built, undetected);
  if (sample.empty()) {
    return {};
  }
  const Phase phase(session.log, "mutants");
  const Progress progress(session.log.console, "Checking some undetected mutants as real edits", 0);
  MutantBuild builder(*probed.built.workspace, probed.built.points.size());
  TrackRecord record(probed.tests);
  return detected_among(sample, probed.built.plan(), builder,
                        {probed.tests, by_own_commands(probed.tests), record});
}

} // namespace assay
