#include "execution/probe.h"

#include "execution/confirmation.h"
#include "execution/early_probe.h"
#include "execution/own_commands.h"
#include "execution/timeouts.h"
#include "support/mapped.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/text.h"

#include <algorithm>
#include <mutex>
#include <set>

namespace assay {
namespace {

void sort_unique(std::vector<std::uint32_t>& values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
}

class Prober {
public:
  Prober(TestSet& set, const Workers& workers, const ProbeOptions& options, RunLog& log,
         std::map<TestIndex, Trial> early)
      : set_(set), workers_(workers), options_(options), log_(log), early_(std::move(early)),
        starts_(set.programs.size()) {
    probe_.batches = set.groups;
    probe_.points.resize(options.point_count);
    probe_.before_main.resize(set.programs.size());
    for (std::uint32_t group = 0; group < set.groups.size(); ++group) {
      probe_.group_of.push_back(group);
      probe_.is_split.push_back(false);
    }
  }

  Probe run(const std::vector<Trial>& baseline) {
    note_blind_spots();
    const bool compiles_itself = !probe_.sources_compiled.empty();
    if (!probe_.needs_builds && !compiles_itself && !options_.build_runs_code &&
        std::ranges::none_of(baseline,
                             [](const Trial& trial) { return trial.header.attached != 0; })) {
      throw refusal("no test runs a program that this build made, so there is nothing to measure.\n"
                    "Check that the tests use the build in the work copy, not an installed or an "
                    "earlier one. If there are other tests, name their command in a [[suite]] of "
                    "assay.toml.");
    }
    for (std::uint32_t group = 0; group < baseline.size(); ++group) {
      note(group, baseline[group].observation);
    }
    probe_each_test();
    const Progress progress(log_.console, "Checking the probe against the whole suite", 0);
    if (!options_.is_brief) { // For a few mutants, one more run of the suite would not pay.
      try_plain_bodies();
    }
    for (PointExposure& point : probe_.points) {
      sort_unique(point.reached);
      sort_unique(point.infected);
    }
    check_probe(set_, probe_, *workers_[0], options_.limits);
    return std::move(probe_);
  }

private:
  /// What a program does before `main`, which every test of it shares.
  struct Start {
    Observation observation;
    std::uint64_t steps = 0;
    double seconds = 0;
    std::set<std::string> reads;
  };

  bool can_be_split(const TestBatch& group) const {
    return group.tests.size() > 1 && !set_.programs[group.program].is_runner;
  }

  void probe_each_test() {
    std::size_t runs = 0;
    for (const TestBatch& group : set_.groups) {
      runs += (is_repeated(group) ? 1 : 0) + (can_be_split(group) ? group.tests.size() : 0);
    }
    Progress progress(log_.console, "Probing each test", runs);
    observe_starts();
    repeat_groups(progress);
    refuse_for(problems_, options_.limits);
    split_groups(progress);
    refuse_for(problems_, options_.limits);
  }

  void note_blind_spots() {
    if (std::ranges::any_of(set_.programs, &Program::compiles)) {
      for (const auto& [read, file] : set_.user_texts) {
        probe_.sources_compiled.insert(file.name);
      }
    }
    for (std::size_t group = 0; group < set_.groups.size(); ++group) {
      if (set_.groups[group].reads.contains(ASSAY_SIGN_OF_SILENCE "/.")) {
        probe_.needs_builds = true;
        log_.warn(fmt::format("each mutant is built alone, which is slower, and coverage is "
                              "incomplete: '{}' starts a program "
                              "that cannot report to assay, as under another user or root folder.",
                              set_.declared[group].name));
      } else if (std::ranges::any_of(set_.groups[group].reads, [](const std::string& read) {
                   return read.ends_with(".gcno");
                 })) {
        probe_.needs_builds = true;
        log_.warn(fmt::format("each mutant is built alone, which is slower: '{}' measures "
                              "coverage, which a switch would change.",
                              set_.declared[group].name));
      }
    }
  }

  void note(std::uint32_t batch, const Observation& seen) {
    const std::scoped_lock lock(mutex_);
    const auto add = [&](std::vector<std::uint32_t>& batches) {
      if (batches.empty() || batches.back() != batch) {
        batches.push_back(batch);
      }
    };
    for (const std::uint32_t point : seen.reached) {
      add(probe_.points[point].reached);
    }
    for (const std::uint32_t point : seen.infected) {
      add(probe_.points[point].reached);
      add(probe_.points[point].infected);
    }
  }

  void note_flaky(const Trial& failed) {
    const std::scoped_lock lock(mutex_);
    std::ranges::move(problems_of(failed, Problem::Kind::flaky), std::back_inserter(problems_));
  }

  Trial probe_batch(std::size_t worker, const TestBatch& batch, bool fork) const {
    return run_probing(*workers_[worker], set_, batch, options_.limits, fork);
  }

  void observe_starts() {
    parallel_for(set_.programs.size(), workers_.size(), [&](std::size_t index, std::size_t number) {
      Program& program = set_.programs[index];
      if (!program.can_serve) {
        return;
      }
      // A server of its own, since one that is already there has been through its start.
      Command command = command_with(program.command, {});
      command.environment["ASSAY_PROBED_PROGRAM"] = std::to_string(index);
      Worker& worker = *workers_[number];
      const Stopwatch clock;
      worker.take_reads(); // Of what went before.
      worker.arm({Arming::Mode::probe});
      program.can_serve = worker.serve(command, baseline_limits(program.command, options_.limits));
      if (program.can_serve) {
        starts_[index] = {worker.state().observe(), worker.state().header().steps, clock.seconds()};
        const std::vector<std::uint32_t>& infected = starts_[index].observation.infected;
        probe_.before_main[index] = {infected.begin(), infected.end()};
      }
      worker.arm({});
      worker.clean();
      starts_[index].reads = worker.take_reads();
    });
  }

  bool is_repeated(const TestBatch& group) const {
    return !options_.is_brief || group.tests.size() == 1 || group.needs.seconds < 1;
  }

  /// At least once more, and as often as fits in a second or so: a quick suite gets many chances to
  /// flake. Each pass here also spares repeats of kills, which pays more with more mutants.
  void repeat_groups(Progress& progress) {
    const double seconds = 1 + (options_.point_count / 10'000.0);
    const Stopwatch clock;
    for (unsigned round = 0; round < passes_of_a_well_known_test && problems_.empty() &&
                             (round == 0 || clock.seconds() < seconds);
         ++round) {
      std::set<std::size_t> cannot_fork;
      parallel_for(set_.groups.size(), workers_.size(), [&](std::size_t group, std::size_t worker) {
        if (!is_repeated(set_.groups[group])) {
          return;
        }
        const Trial trial = probe_batch(worker, set_.groups[group], true);
        if (trial.passed()) {
          note(static_cast<std::uint32_t>(group), trial.observation);
          ++set_.groups[group].passes;
        } else if (fails_only_when_forked(worker, set_.groups[group])) {
          const std::scoped_lock lock(mutex_);
          cannot_fork.insert(set_.groups[group].program);
        } else {
          note_flaky(trial);
        }
        progress.advance(round == 0 ? 1 : 0);
      });
      for (const std::size_t program : cannot_fork) {
        set_.programs[program].can_serve = false;
      }
    }
  }

  /// As when a static initialiser makes a file that the first child's exit removes.
  bool fails_only_when_forked(std::size_t worker, const TestBatch& group) const {
    for (int round = 0; round < 3; ++round) {
      if (!set_.programs[group.program].can_serve || probe_batch(worker, group, true).passed() ||
          !probe_batch(worker, group, false).passed()) {
        return false;
      }
    }
    return true;
  }

  void split_groups(Progress& progress) {
    std::vector<std::uint32_t> singles;
    for (std::uint32_t group = 0; group < set_.groups.size(); ++group) {
      const TestBatch& whole = set_.groups[group];
      probe_.is_split[group] = can_be_split(whole);
      for (const TestIndex test : probe_.is_split[group] ? whole.tests : std::vector<TestIndex>()) {
        singles.push_back(static_cast<std::uint32_t>(probe_.batches.size()));
        probe_.batches.push_back({.program = whole.program, .tests = {test}});
        probe_.group_of.push_back(group);
      }
    }
    std::map<std::uint32_t, std::set<std::string>> need_order;
    parallel_for(singles.size(), workers_.size(), [&](std::size_t index, std::size_t worker) {
      if (!probe_single(worker, singles[index])) {
        const std::scoped_lock lock(mutex_);
        need_order[probe_.group_of[singles[index]]].insert(
            set_.tests[probe_.batches[singles[index]].tests[0]].name);
      }
      progress.advance();
    });
    for (const auto& [group, names] : need_order) {
      keep_whole(group, {names.begin(), names.end()});
    }
  }

  /// The plain copy of a function's body can differ from the original in ways that no rule
  /// foresees, such as by the line in a backtrace. Every mutant would then seem killed.
  void try_plain_bodies() {
    for (Program& program : set_.programs) {
      program.can_run_plain = true;
    }
    std::vector<char> passed(set_.groups.size());
    probe_.unprobed_seconds.resize(set_.groups.size());
    parallel_for(set_.groups.size(), workers_.size(), [&](std::size_t group, std::size_t worker) {
      const Trial trial =
          runner_on(*workers_[worker], set_, options_.limits)(set_.groups[group], {.fork = true});
      passed[group] = trial.passed() ? 1 : 0;
      probe_.unprobed_seconds[group] =
          trial.passed() ? trial.process.used.seconds : set_.groups[group].needs.seconds;
    });
    for (std::size_t group = 0; group < passed.size(); ++group) {
      set_.programs[set_.groups[group].program].can_run_plain &= passed[group] != 0;
    }
  }

  bool is_admitted_skip(const Remark& skip) const {
    return std::ranges::find(set_.omitted, skip.name, &OmittedTest::name) != set_.omitted.end();
  }

  /// False if the test passes only among the others.
  bool probe_single(std::size_t worker, std::uint32_t index) {
    TestBatch& batch = probe_.batches[index];
    const auto known = early_.find(batch.tests[0]);
    const Trial trial = known != early_.end() && !set_.programs[batch.program].sees_user_text
                            ? known->second
                            : probe_batch(worker, batch, true);
    if (!trial.passed()) {
      if (probe_batch(worker, batch, true).passed() || probe_batch(worker, batch, true).passed()) {
        note_flaky(trial);
      }
      return false;
    }
    const Start& start = starts_[batch.program];
    note(index, trial.observation);
    note(index, start.observation);
    batch.steps = trial.header.steps + start.steps;
    batch.needs = trial.process.used;
    batch.needs.seconds += start.seconds;
    batch.reads = trial.reads;
    batch.reads.insert(start.reads.begin(), start.reads.end());
    return std::ranges::all_of(trial.outcome.skips,
                               [&](const Remark& skip) { return is_admitted_skip(skip); });
  }

  void keep_whole(std::uint32_t group, const std::vector<std::string>& names) {
    if (!problems_.empty()) {
      return;
    }
    probe_.is_split[group] = false;
    if (!is_repeated(set_.groups[group])) { // Nothing has shown that it passes when it is forked.
      set_.programs[set_.groups[group].program].can_serve = false;
    }
    const auto is_part = [&](std::uint32_t batch) {
      return batch != group && probe_.group_of[batch] == group;
    };
    for (PointExposure& point : probe_.points) {
      std::erase_if(point.reached, is_part);
      std::erase_if(point.infected, is_part);
    }
    log_.warn(fmt::format(
        "the cases of '{}' run as a unit, which is slower, since some pass only in order: {}.",
        set_.declared[group].name, some_of(names, 5)));
  }

  TestSet& set_;
  const Workers& workers_;
  const ProbeOptions& options_;
  RunLog& log_;
  const std::map<TestIndex, Trial> early_; ///< Tests that have passed by themselves already.
  std::vector<Start> starts_;
  Probe probe_;
  std::vector<Problem> problems_;
  std::mutex mutex_;
};

} // namespace

std::vector<TestIndex> Probe::tests_in(const std::vector<std::uint32_t>& some) const {
  std::vector<TestIndex> tests;
  for (const std::uint32_t batch : some) {
    if (!is_group(batch) || !is_split[batch]) {
      tests.insert(tests.end(), batches[batch].tests.begin(), batches[batch].tests.end());
    }
  }
  sort_unique(tests);
  return tests;
}

std::vector<std::uint32_t> Probe::deciding(const PointExposure& exposure) const {
  std::vector<std::uint32_t> groups =
      mapped(exposure.infected, [&](std::uint32_t batch) { return group_of[batch]; });
  sort_unique(groups);
  return groups;
}

std::map<std::uint32_t, std::vector<std::uint32_t>>
Probe::infected_by_group(std::uint32_t point) const {
  std::map<std::uint32_t, std::vector<std::uint32_t>> by_group;
  for (const std::uint32_t batch : points[point].infected) {
    std::vector<std::uint32_t>& singles = by_group[group_of[batch]];
    if (!is_group(batch)) {
      singles.push_back(batch);
    }
  }
  return by_group;
}

std::vector<const TestBatch*> Probe::batches_at(const std::vector<std::uint32_t>& positions) const {
  return mapped(positions, [&](std::uint32_t batch) { return &batches[batch]; });
}

Probe run_probe(TestSet& set, const Workers& workers, const ProbeOptions& options, RunLog& log) {
  EarlyProbe early(workers, set, options.limits, options.slow_tests);
  const std::vector<Trial> baseline =
      run_baseline(set, workers, options.allow_skipped, options.limits, log);
  return Prober(set, workers, options, log, early.finish()).run(baseline);
}

std::set<std::string> slow_tests(const TestSet& set, const Probe& probe) {
  std::set<std::string> names;
  for (const TestBatch& batch : probe.batches) {
    if (batch.tests.size() == 1 && batch.needs.seconds > 0.1) {
      names.insert(set.tests[batch.tests[0]].name);
    }
  }
  return names;
}

} // namespace assay
