#include "workflows/verify.h"

#include "engine/rebuild_engine.h"
#include "execution/own_commands.h"
#include "support/line_index.h"
#include "support/progress.h"
#include "support/text.h"
#include "workflows/proofs.h"
#include "workflows/results.h"
#include "workflows/sampling.h"

#include <algorithm>

namespace assay {
namespace {

/// A statement that the tests run, before which a control can go.
struct CoveredPlace {
  std::string file;
  PlacedHook placed;
};

/// The one that is cheapest to rebuild; of those, one that is not on the way to `main`, where a
/// build that lists its tests would meet it first.
CoveredPlace choose_place(const Probed& probed) {
  const Probe& probe = probed.probe;
  std::optional<std::pair<std::tuple<bool, bool, std::size_t>, CoveredPlace>> best;
  for (const auto& [file, hooks] : probed.built.points.hooks()) {
    for (const PlacedHook& placed : hooks) {
      const Hook& hook = *placed.hook;
      if (hook.role != HookRole::line || hook.form > HookForm::statement ||
          probe.points[placed.point].reached.empty()) {
        continue;
      }
      const bool is_early = std::ranges::any_of(
          probe.before_main, [&](const auto& points) { return points.contains(placed.point); });
      const std::tuple cost(hook.in_constexpr, is_early,
                            probed.built.parsed.plan.read_by.at(file).size());
      if (!best || cost < best->first) {
        best = {cost, {file, placed}};
      }
    }
  }
  if (!best) {
    throw refusal("the tests run no statement of the code that is mutated, so there is no place "
                  "for a control.\n"
                  "Check 'sources' in assay.toml, or write a test.");
  }
  return best->second;
}

/// Decides mutants as a user would: in a plain copy, with the project's own flags and commands.
class ByHand {
public:
  ByHand(Session& session, const Probed& probed)
      : plain_(build_plainly(session, probed.built, probed.choice)), builder_(*plain_.workspace, 0),
        record_(plain_.tests),
        setting_{plain_.tests, by_own_commands(plain_.tests), record_, layouts_for(1)} {
    hide_mutants_from_readers(plain_, probed);
  }

  /// The controls come before this, since they are not written to suit the project's warnings.
  void begin_sample() { builder_.work_as_by_hand(); }

  Verdict decide(const Mutant& mutant) { return decide_by_rebuild(mutant, builder_, setting_); }

private:
  PlainBuild plain_;
  MutantBuild builder_;
  TrackRecord record_;
  RebuildSetting setting_;
};

std::vector<Control> run_controls(Decider& decider, ByHand& by_hand, const Probed& probed,
                                  Console& console) {
  const CoveredPlace place = choose_place(probed);
  const std::uint32_t offset = place.placed.hook->span.begin;
  const std::uint32_t line = LineIndex(probed.built.parsed.texts.at(place.file)).line_of(offset);
  std::vector<Control> controls;
  const auto by_switch = [&](const char* name, Status expected, Arming::Mode mode) {
    controls.push_back({name, "fast", place.file, line, expected,
                        decider.decide_switch({{mode, place.placed.point}})});
  };
  const auto by_edit = [&](const char* name, Status expected, const char* code) {
    const Mutant mutant{.file = place.file, .edits = {{place.file, offset, "", code}}};
    controls.push_back({name, "rebuild", place.file, line, expected, by_hand.decide(mutant)});
  };
  console.note("Running the controls");
  // A coverage hook that is switched on does nothing, but goes through all that a mutant does.
  by_switch("no-op", Status::survived, Arming::Mode::mutant);
  by_switch("abort", Status::killed, Arming::Mode::abort);
  by_edit("no-op", Status::survived, "(void)0; ");
  by_edit("abort", Status::killed, "__builtin_abort(); ");
  by_edit("syntax error", Status::invalid, "@; ");
  return controls;
}

std::vector<std::size_t> draw_sample(const Plan& plan, const std::vector<std::size_t>& counted,
                                     const VerifyOptions& options) {
  std::vector<std::size_t> sample;
  std::size_t in_headers = 0;
  for (const std::size_t index : shuffled(plan, counted, options.seed)) {
    const bool is_too_many = !is_source_file(plan.mutants[index].mutant.file) &&
                             ++in_headers > options.most_in_headers.value_or(SIZE_MAX);
    if (sample.size() < options.sample && !is_too_many) {
      sample.push_back(index);
    }
  }
  std::ranges::sort(sample); // File by file, so that each build has the least to do.
  return sample;
}

void check_prover(Session& session, const Built& built, const Verdicts& verdicts,
                  Verification& result) {
  Verdicts detected = verdicts;
  std::erase_if(detected, [](const auto& one) { return !is_detected(one.second.status); });
  result.given_to_prover = detected.size();
  const Proofs proofs = find_equivalent(session, built, detected);
  for (const auto& [index, method] : proofs.equivalent) {
    result.false_proofs.push_back({built.plan().mutants[index].mutant, verdicts.at(index)});
  }
}

} // namespace

Verification verify(Session& session, const TestChoice& tests, const VerifyOptions& options) {
  Built built = build(session, plan_to_score(session));
  const Probed probed = probe(session, built, tests);
  Decider decider(session, probed, {});
  ByHand by_hand(session, probed);
  const Mutants counted = built.counted_mutants();
  Verification result{.seed = options.seed,
                      .population = counted.size(),
                      .controls = run_controls(decider, by_hand, probed, session.log.console),
                      .texts = built.parsed.texts};
  if (options.prover) {
    check_prover(session, built, decider.decide(counted), result);
  }
  const Mutants sample = draw_sample(built.plan(), counted, options);
  const Verdicts fast = decider.decide(sample);
  by_hand.begin_sample();
  Progress progress(session.log.console,
                    fmt::format("Building {} one by one", count_of(sample.size(), "mutant")),
                    sample.size());
  for (const std::size_t index : sample) {
    const Mutant& mutant = built.plan().mutants[index].mutant;
    result.comparisons.push_back({mutant, with_own_paths(fast.at(index), session.log.console),
                                  with_own_paths(by_hand.decide(mutant), session.log.console)});
    progress.advance();
  }
  return result;
}

} // namespace assay
