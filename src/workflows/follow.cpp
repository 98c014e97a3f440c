#include "workflows/follow.h"

#include "analysis/survivors.h"
#include "build/mutant_build.h"
#include "build/narrowing.h"
#include "execution/declared_tests.h"
#include "execution/timeouts.h"
#include "helper/shim_protocol.h"
#include "propagation/note_comparison.h"
#include "propagation/watched_unit.h"
#include "rewrite/instrument.h"
#include "runtime/notes.h"
#include "support/parallel.h"
#include "support/text.h"
#include "workflows/stages.h"

#include <algorithm>
#include <mutex>

namespace assay {
namespace {

/// The shortest that it infects.
std::vector<const TestBatch*> batches_to_follow(const Probed& probed, std::size_t mutant) {
  constexpr std::size_t most = 6;
  const PointExposure* exposure = probed.exposures().of_switch(mutant);
  if (exposure == nullptr) {
    throw refusal("it has no switch, since {}.",
                  probed.built.plan().mutants[mutant].built_alone_because);
  }
  std::vector<std::uint32_t> infected = exposure->infected;
  std::erase_if(infected, [&](std::uint32_t batch) { return !probed.probe.is_smallest(batch); });
  std::vector<const TestBatch*> batches = probed.probe.batches_at(infected);
  std::ranges::stable_sort(batches, {}, &TestBatch::steps);
  batches.resize(std::min(batches.size(), most));
  return batches;
}

class Follower {
public:
  Follower(Session& session, const Probed& probed, std::size_t mutant)
      : session_(session), probed_(probed), built_(probed.built), mutant_(mutant),
        batches_(batches_to_follow(probed, mutant)),
        input_(parser_input(*built_.workspace, built_.parsed)),
        folder_(session.project.state_folder() / "watched"),
        build_(*built_.workspace, built_.points.size()) {}

  Trail farthest_trail() {
    build();
    Worker& worker = *build_.workers(1).at(0);
    std::optional<Trail> farthest;
    for (const TestBatch* batch : batches_) {
      std::optional<Trail> trail = trail_in(*batch, worker);
      if (trail && (!farthest || reach_of(*trail) > reach_of(*farthest))) {
        farthest = std::move(trail);
      }
      if (farthest && farthest->held) {
        break;
      }
    }
    if (!farthest) {
      throw refusal("its tests do not run in the same way when their values are watched.");
    }
    return *farthest;
  }

private:
  static std::array<bool, 4> reach_of(const Trail& trail) {
    return {trail.held.has_value(), trail.output.has_value(), trail.leaving.has_value(),
            trail.effect.has_value()};
  }

  std::string name_of(const Unit& unit) const { return relative_to(unit.file, input_.root); }

  /// Puts the switch into the texts. Gives the main files that read it.
  std::set<std::string> place_switch() {
    std::set<std::string> readers;
    for (const auto& [name, hooks] : built_.points.hooks()) {
      if (const auto own = only_switches_of({mutant_}, hooks); !own.empty()) {
        input_.texts[name] = instrument(built_.parsed.texts.at(name), own).text;
        std::ranges::copy(built_.plan().read_by.at(name), std::inserter(readers, readers.end()));
      }
    }
    return readers;
  }

  /// Those that hold the switch, and those of the tests: all of these, unless their names tell
  /// which.
  std::vector<Unit> units_to_watch(const std::set<std::string>& readers) const {
    const auto goes_into_a_program = [&](const Unit& unit) {
      return input_.test_files.contains(name_of(unit)) &&
             std::ranges::any_of(batches_, [&](const TestBatch* batch) {
               return goes_into(unit, probed_.tests.programs[batch->program].command);
             });
    };
    const bool names_tell = std::ranges::any_of(input_.units, goes_into_a_program);
    std::vector<Unit> units = built_.workspace->units();
    std::erase_if(units, [&](const Unit& unit) {
      if (input_.test_files.contains(name_of(unit))) {
        return names_tell && !goes_into_a_program(unit);
      }
      return !readers.contains(name_of(unit));
    });
    return units;
  }

  Watch watch() const {
    Watch watch{
        built_.points.point_of_mutant(mutant_), {}, session_.project.tools.folder() / "prelude.h"};
    for (const auto& [file, functions] : built_.plan().functions) {
      for (const FunctionSpan& function :
           input_.selected.contains(file) ? functions : std::vector<FunctionSpan>()) {
        watch.functions.insert(function.name.substr(function.name.rfind(':') + 1));
      }
    }
    return watch;
  }

  void compile(const std::vector<Unit>& units) {
    constexpr std::uint32_t places_in_a_unit = 1U << 20;
    const Watch wanted = watch();
    Progress progress(session_.log.console, "Following the difference", units.size());
    std::mutex mutex;
    parallel_for(
        units.size(), session_.project.jobs, [&](std::size_t index, std::size_t /*thread*/) {
          const Unit& unit = units[index];
          WatchedUnit watched = compile_watched(
              unit, input_, wanted, static_cast<std::uint32_t>(index) * places_in_a_unit);
          if (watched.object.empty()) {
            throw refusal("Clang cannot compile {}: {}", name_of(unit),
                          in_brief(with_own_paths(watched.errors, probed_.tests.own_paths), 200));
          }
          write_file(folder_ / substitute_name(unit.file, unit.output), watched.object);
          const std::scoped_lock lock(mutex);
          places_.merge(watched.places);
          progress.advance();
        });
  }

  void build() {
    const std::vector<Unit> units = units_to_watch(place_switch());
    remove_tree(folder_);
    fs::create_directories(folder_);
    compile(units);
    Texts unchanged; // To write them is to have them compiled again.
    for (const Unit& unit : units) {
      unchanged[name_of(unit)] = read_file(unit.file);
    }
    const BuildResult result =
        build_.build_variant(unchanged, {{ASSAY_SUBSTITUTES_VARIABLE, folder_}}, /*is_anew=*/false);
    remove_tree(folder_);
    if (!result.succeeded()) {
      throw refusal("the project does not build with objects of Clang's: {}",
                    why_build_failed(result, *built_.workspace));
    }
  }

  /// Nothing unless it passes, and the mutant runs if it is on.
  std::optional<NotedRun> run(const TestBatch& batch, const Arming& arming, Worker& worker) const {
    const fs::path file = session_.project.state_folder() / ASSAY_NOTES_FILE;
    write_file(worker.actual_path(file), "");
    fs::resize_file(worker.actual_path(file), ASSAY_NOTES_SIZE);
    const TestCommand& command = probed_.tests.programs[batch.program].command;
    Trial trial = run_trial(worker, probed_.tests, batch,
                            {arming, baseline_limits(command, session_.project.config.limits)});
    NotedRun noted{worker.take_file(file),
                   with_own_paths(std::move(trial.process.output), probed_.tests.own_paths)};
    const bool has_run = arming.mode == Arming::Mode::off || trial.header.mutant_ran != 0;
    return trial.passed() && has_run ? std::optional(std::move(noted)) : std::nullopt;
  }

  std::optional<Trail> trail_in(const TestBatch& batch, Worker& worker) const {
    const auto original = run(batch, {}, worker);
    const auto mutated =
        run(batch, {Arming::Mode::mutant, built_.points.point_of_mutant(mutant_)}, worker);
    const auto again = run(batch, {}, worker);
    if (!original || !again || !mutated || !has_watched_function(*original, *mutated, places_)) {
      return std::nullopt;
    }
    Trail trail = compare_runs(*original, *again, *mutated, places_);
    trail.test = probed_.tests.tests[batch.tests.at(0)].name;
    return trail;
  }

  Session& session_;
  const Probed& probed_;
  const Built& built_;
  std::size_t mutant_;
  std::vector<const TestBatch*> batches_;
  PlanInput input_;
  fs::path folder_;
  MutantBuild build_;
  NotePlaces places_;
};

} // namespace

bool is_worth_following(const MutantResult& mutant) {
  return mutant.status() == Status::survived && cause_of(mutant) == Cause::not_noticed &&
         !needs_sanitizer(mutant) && mutant.verdict.reason.empty() &&
         mutant.built_alone_because.empty() && !mutant.mutant.is_undone_hunk();
}

Trail follow(Session& session, const std::string& id, const std::vector<std::string>& suites) {
  Planned planned = plan(session);
  const std::vector<PlannedMutant>& mutants = planned.plan().mutants;
  const auto mutant = static_cast<std::size_t>(
      std::ranges::find(mutants, id, [](const PlannedMutant& one) { return one.mutant.id; }) -
      mutants.begin());
  if (mutant == mutants.size()) {
    throw refusal("its code has changed since the run.");
  }
  narrow_build(planned, {mutant}, CoverageScope::all);
  Built built = build(session, std::move(planned));
  const Probed probed = probe(session, built, {.suites = suites}, /*is_brief=*/true);
  Trail trail = Follower(session, probed, mutant).farthest_trail();
  session.store.save_trail(id, trail);
  return trail;
}

} // namespace assay
