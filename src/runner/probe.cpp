#include "runner/probe.h"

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
  Prober(Session& session, Workers& workers, TestSet& set, const ProbeInput& input)
      : session_(session), workers_(workers), set_(set), input_(input),
        starts_(set.programs.size()) {
    probe_.pieces = set.groups;
    probe_.points.resize(input.point_count);
    probe_.before_main.resize(set.programs.size());
    for (std::uint32_t group = 0; group < set.groups.size(); ++group) {
      probe_.group_of.push_back(group);
      probe_.is_split.push_back(false);
    }
  }

  Probe run() {
    const std::vector<Trial>& baseline = input_.baseline;
    if (std::ranges::none_of(baseline,
                             [](const Trial& trial) { return trial.header.attached != 0; })) {
      throw refusal("no test runs a program that this build made, so there is nothing to measure.\n"
                    "Check that the tests use the build in the work copy, not an installed or an "
                    "earlier one.");
    }
    for (std::uint32_t group = 0; group < baseline.size(); ++group) {
      note(group, baseline[group].observation);
    }
    Progress progress(session_.console, "Probing each test",
                      set_.tests.size() + set_.groups.size());
    observe_starts();
    repeat_groups(progress);
    refuse_for(problems_, session_);
    split_groups(progress);
    refuse_for(problems_, session_);
    if (!input_.is_brief) { // For a few mutants, one more run of the suite would not pay.
      try_plain_bodies();
    }
    for (PointExposure& point : probe_.points) {
      sort_unique(point.reached);
      sort_unique(point.infected);
    }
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

  void note(std::uint32_t piece, const Observation& seen) {
    const std::scoped_lock lock(mutex_);
    const auto add = [&](std::vector<std::uint32_t>& pieces) {
      if (pieces.empty() || pieces.back() != piece) {
        pieces.push_back(piece);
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

  Trial probe_piece(std::size_t worker, const Piece& piece, bool fork) const {
    return run_trial(*workers_[worker], set_, piece,
                     probe_options(set_, piece, session_.config(), fork));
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
      worker.state().arm({Arming::Mode::probe});
      program.can_serve =
          worker.serve(command, baseline_limits(program.command, session_.config()));
      if (program.can_serve) {
        starts_[index] = {worker.state().observe(), worker.state().header().steps, clock.seconds()};
        const std::vector<std::uint32_t>& infected = starts_[index].observation.infected;
        probe_.before_main[index] = {infected.begin(), infected.end()};
      }
      worker.state().arm({});
      worker.clean();
      starts_[index].reads = worker.take_reads();
    });
  }

  bool is_repeated(const Piece& group) const {
    return !input_.is_brief || group.tests.size() == 1 || group.needs.seconds < 1;
  }

  /// At least once more, and as often as fits in a second: a quick suite gets many chances to
  /// flake.
  void repeat_groups(Progress& progress) {
    constexpr int most_rounds = 20;
    const Stopwatch clock;
    for (int round = 0;
         round < most_rounds && problems_.empty() && (round == 0 || clock.seconds() < 1); ++round) {
      std::set<std::size_t> cannot_fork;
      parallel_for(set_.groups.size(), workers_.size(), [&](std::size_t group, std::size_t worker) {
        if (!is_repeated(set_.groups[group])) {
          return;
        }
        const Trial trial = probe_piece(worker, set_.groups[group], true);
        if (trial.passed()) {
          note(static_cast<std::uint32_t>(group), trial.observation);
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
  bool fails_only_when_forked(std::size_t worker, const Piece& group) const {
    for (int round = 0; round < 3; ++round) {
      if (!set_.programs[group.program].can_serve || probe_piece(worker, group, true).passed() ||
          !probe_piece(worker, group, false).passed()) {
        return false;
      }
    }
    return true;
  }

  void split_groups(Progress& progress) {
    std::vector<std::uint32_t> singles;
    for (std::uint32_t group = 0; group < set_.groups.size(); ++group) {
      const Piece& whole = set_.groups[group];
      probe_.is_split[group] = whole.tests.size() > 1;
      for (const TestIndex test : probe_.is_split[group] ? whole.tests : std::vector<TestIndex>()) {
        singles.push_back(static_cast<std::uint32_t>(probe_.pieces.size()));
        probe_.pieces.push_back({.program = whole.program, .tests = {test}});
        probe_.group_of.push_back(group);
      }
    }
    std::map<std::uint32_t, std::set<std::string>> need_order;
    parallel_for(singles.size(), workers_.size(), [&](std::size_t index, std::size_t worker) {
      if (!probe_single(worker, singles[index])) {
        const std::scoped_lock lock(mutex_);
        need_order[probe_.group_of[singles[index]]].insert(
            set_.tests[probe_.pieces[singles[index]].tests[0]].name);
      }
      progress.advance();
    });
    for (const auto& [group, names] : need_order) {
      keep_whole(group, {names.begin(), names.end()});
    }
  }

  /// A copy can differ in ways that no rule foresees, such as by the line in a backtrace. Every
  /// mutant would then seem killed.
  void try_plain_bodies() {
    for (Program& program : set_.programs) {
      program.can_run_plain = true;
    }
    std::vector<char> passed(set_.groups.size());
    parallel_for(set_.groups.size(), workers_.size(), [&](std::size_t group, std::size_t worker) {
      const Trial trial = run_with_mutant(*workers_[worker], set_, set_.groups[group],
                                          session_.config().limits, {}, true);
      passed[group] = trial.passed() ? 1 : 0;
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
    Piece& piece = probe_.pieces[index];
    const auto known = input_.singles.find(piece.tests[0]);
    const Trial trial =
        known != input_.singles.end() ? known->second : probe_piece(worker, piece, true);
    if (!trial.passed()) {
      if (probe_piece(worker, piece, true).passed() || probe_piece(worker, piece, true).passed()) {
        note_flaky(trial);
      }
      return false;
    }
    const Start& start = starts_[piece.program];
    note(index, trial.observation);
    note(index, start.observation);
    piece.steps = trial.header.steps + start.steps;
    piece.needs = trial.process.used;
    piece.needs.seconds += start.seconds;
    piece.reads = trial.reads;
    piece.reads.insert(start.reads.begin(), start.reads.end());
    return std::ranges::all_of(trial.judgement.skips,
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
    const auto is_part = [&](std::uint32_t piece) {
      return piece != group && probe_.group_of[piece] == group;
    };
    for (PointExposure& point : probe_.points) {
      std::erase_if(point.reached, is_part);
      std::erase_if(point.infected, is_part);
    }
    session_.warn(fmt::format(
        "the cases of '{}' run as a unit, which is slower, since some pass only in order: {}.",
        set_.declared[group].name, some_of(names, 5)));
  }

  Session& session_;
  Workers& workers_;
  TestSet& set_;
  const ProbeInput& input_;
  std::vector<Start> starts_;
  Probe probe_;
  std::vector<Problem> problems_;
  std::mutex mutex_;
};

} // namespace

std::vector<TestIndex> Probe::tests_in(const std::vector<std::uint32_t>& some) const {
  std::vector<TestIndex> tests;
  for (const std::uint32_t piece : some) {
    if (!is_group(piece) || !is_split[piece]) {
      tests.insert(tests.end(), pieces[piece].tests.begin(), pieces[piece].tests.end());
    }
  }
  sort_unique(tests);
  return tests;
}

std::vector<std::uint32_t> Probe::deciding(const PointExposure& exposure, bool shares_state) const {
  std::set<std::uint32_t> with_cases;
  for (const std::uint32_t piece : exposure.infected) {
    if (!is_group(piece)) {
      with_cases.insert(group_of[piece]);
    }
  }
  std::vector<std::uint32_t> found;
  for (const std::uint32_t piece : exposure.infected) {
    if (shares_state || !with_cases.contains(piece)) {
      found.push_back(shares_state ? group_of[piece] : piece);
    }
  }
  sort_unique(found);
  return found;
}

std::vector<const Piece*> Probe::pieces_at(const std::vector<std::uint32_t>& positions) const {
  std::vector<const Piece*> found;
  std::ranges::transform(positions, std::back_inserter(found),
                         [&](std::uint32_t piece) { return &pieces[piece]; });
  return found;
}

Probe run_probe(Session& session, Workers& workers, TestSet& set, const ProbeInput& input) {
  return Prober(session, workers, set, input).run();
}

} // namespace assay
