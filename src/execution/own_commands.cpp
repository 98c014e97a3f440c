#include "execution/own_commands.h"

#include "support/mapped.h"

#include <algorithm>

namespace assay {
namespace {

using Groups = std::vector<std::uint32_t>;

Groups groups_where(const TestSet& set, const std::function<bool(const TestCommand&)>& holds) {
  Groups groups;
  for (std::uint32_t group = 0; group < set.groups.size(); ++group) {
    if (holds(set.declared[group])) {
      groups.push_back(group);
    }
  }
  return groups;
}

Groups groups_without_oracle(const TestSet& set) {
  return groups_where(set, [](const TestCommand& command) { return command.oracle == nullptr; });
}

Groups groups_named(const TestSet& set, const std::string& name) {
  return groups_where(set, [&](const TestCommand& command) { return command.name == name; });
}

bool is_run_as_typed(const TestSet& set, std::uint32_t group) {
  return set.groups[group].is_partial ||
         (!set.declared[group].runner &&
          set.programs[set.groups[group].program].framework == nullptr);
}

TestBatch add_program(TestSet& set, Program program, const Groups& groups) {
  TestBatch batch{.program = set.programs.size()};
  set.programs.push_back(std::move(program));
  for (const std::uint32_t group : groups) {
    std::ranges::copy(set.groups[group].tests, std::back_inserter(batch.tests));
  }
  return batch;
}

Program as_typed(const TestSet& set, std::uint32_t group, bool is_alone) {
  Program program = set.programs[set.groups[group].program];
  if (program.framework != nullptr) {
    program = {.command = set.declared[group],
               .before = program.before,
               .sees_user_text = program.sees_user_text};
    program.command.reads_results = false;
  }
  if (!is_alone) {
    program.before.clear(); // Those are the groups before it.
  }
  program.can_serve = false;
  return program;
}

Program runner_for(const TestSet& set, const Groups& groups) {
  Program own{.is_runner = true};
  std::vector<const TestCommand*> tests;
  for (const std::uint32_t group : groups) {
    const Program& program = set.programs[set.groups[group].program];
    own.compiles = own.compiles || program.compiles;
    own.sees_user_text = own.sees_user_text || program.sees_user_text;
    tests.push_back(&set.declared[group]);
    for (const std::vector<TestCommand>* fixtures : {&program.before, &program.after}) {
      for (const TestCommand& fixture : *fixtures) {
        if (fixture.runner == set.declared[group].runner) {
          tests.push_back(&fixture);
        }
      }
    }
  }
  own.command = through_runner(tests);
  for (const auto& [name, value] : own.compiles ? set.compiler_variables : Environment()) {
    own.command.environment[name] = value;
  }
  return own;
}

/// For each point: not reached, reached, or infected.
enum class Level : char { none, reached, infected };
using Levels = std::vector<Level>;

class ProbeCheck {
public:
  ProbeCheck(TestSet& set, Probe& probe, Worker& worker, const LimitConfig& limits)
      : set_(set), probe_(probe), worker_(worker), limits_(limits) {}

  void run(const Observation& of_whole) {
    const Groups groups = groups_without_oracle(set_);
    const Levels own = levels_of(of_whole);
    const Levels fast = probed_levels(groups);
    if (own == fast) {
      return;
    }
    narrow_down(groups);
    if (!differing_.empty()) {
      throw FastPathDiffers(std::move(differing_));
    }
    add_what_needs_order(groups, own, fast);
  }

private:
  Levels levels_of(const Observation& seen) const {
    Levels levels(probe_.points.size());
    std::ranges::for_each(seen.reached,
                          [&](std::uint32_t point) { levels[point] = Level::reached; });
    std::ranges::for_each(seen.infected,
                          [&](std::uint32_t point) { levels[point] = Level::infected; });
    return levels;
  }

  Levels levels_in(const TestBatch& batch) const {
    return levels_of(run_probing(worker_, set_, batch, limits_, /*fork=*/false).observation);
  }

  Levels probed_levels(const Groups& groups) const {
    const auto has_one = [&](const Groups& batches) {
      return std::ranges::any_of(
          batches, [&](std::uint32_t batch) { return std::ranges::binary_search(groups, batch); });
    };
    return mapped(probe_.points, [&](const PointExposure& point) {
      return has_one(point.infected)  ? Level::infected
             : has_one(point.reached) ? Level::reached
                                      : Level::none;
    });
  }

  /// The two ways differ on these groups together.
  void narrow_down(const Groups& groups) {
    if (groups.size() == 1) {
      if (always_differs(groups[0])) {
        differing_.insert(set_.declared[groups[0]].name);
      }
      return;
    }
    const auto middle = groups.begin() + (std::ssize(groups) / 2);
    for (const Groups& half : {Groups(groups.begin(), middle), Groups(middle, groups.end())}) {
      if (levels_in(add_own_batch(set_, half)) != probed_levels(half)) {
        narrow_down(half);
      }
    }
  }

  /// Threads and clocks make some points differ by chance, but not the same way in each round.
  bool always_differs(std::uint32_t group) {
    constexpr int rounds = 4;
    const TestBatch own_batch = add_own_batch(set_, {group});
    std::vector<int> lead(probe_.points.size());
    for (int round = 1; round <= rounds; ++round) {
      const Levels own = levels_in(own_batch);
      const Levels fast = levels_in(set_.groups[group]);
      for (std::size_t point = 0; point < lead.size(); ++point) {
        lead[point] += (own[point] > fast[point] ? 1 : 0) - (own[point] < fast[point] ? 1 : 0);
      }
      if (std::ranges::none_of(lead, [&](int one) { return std::abs(one) == round; })) {
        return false;
      }
    }
    return true;
  }

  /// Some code runs only when the tests follow each other. Such a point goes to a linked group, so
  /// that the whole suite decides it.
  void add_what_needs_order(const Groups& groups, const Levels& own, const Levels& fast) {
    const Levels again = levels_in(*set_.whole);
    const auto linked =
        std::ranges::find_if(groups.rbegin(), groups.rend(),
                             [&](std::uint32_t group) { return set_.groups[group].is_linked; });
    const std::uint32_t group = linked != groups.rend() ? *linked : groups.back();
    const auto add_to = [&](Groups& batches) {
      if (!std::ranges::binary_search(batches, group)) {
        batches.insert(std::ranges::lower_bound(batches, group), group);
      }
    };
    for (std::size_t point = 0; point < own.size(); ++point) {
      if (const Level level = std::min(own[point], again[point]); level > fast[point]) {
        set_.groups[group].is_linked = true;
        add_to(probe_.points[point].reached);
        if (level == Level::infected) {
          add_to(probe_.points[point].infected);
        }
      }
    }
  }

  TestSet& set_;
  Probe& probe_;
  Worker& worker_;
  const LimitConfig& limits_;
  std::set<std::string> differing_;
};

} // namespace

TestCommand through_runner(const std::vector<const TestCommand*>& tests) {
  const TestRunner& runner = *tests.at(0)->runner;
  TestCommand command{.name = runner.name,
                      .argv = runner.argv,
                      .directory = runner.directory,
                      .environment = runner.environment,
                      .reads_results = false};
  std::vector<std::string> selectors;
  std::set<std::string> chosen;
  for (const TestCommand* test : tests) {
    if (chosen.insert(test->selector).second) {
      selectors.push_back(test->selector);
    }
  }
  if (selectors.size() < runner.test_count) {
    std::ranges::move(runner.choose(selectors), std::back_inserter(command.argv));
  }
  return command;
}

TestBatch add_own_batch(TestSet& set, const std::vector<std::uint32_t>& groups) {
  std::map<const TestRunner*, Groups> by_runner;
  for (const std::uint32_t group : groups) {
    by_runner[set.groups[group].is_partial ? nullptr : set.declared[group].runner.get()].push_back(
        group);
  }
  TestBatch batch = add_program(set, {}, groups); // One without limits of its own.
  for (const std::uint32_t group : groups) {
    const TestRunner* runner = set.declared[group].runner.get();
    if (set.groups[group].is_partial) {
      batch.parts.push_back(set.groups[group]);
    } else if (runner == nullptr) {
      batch.parts.push_back(
          add_program(set, as_typed(set, group, /*is_alone=*/groups.size() == 1), {group}));
    } else if (group == by_runner[runner].front()) {
      batch.parts.push_back(
          add_program(set, runner_for(set, by_runner[runner]), by_runner[runner]));
    }
  }
  return batch;
}

std::size_t add_runner(TestSet& set, const TestRunner& runner) {
  Groups groups = groups_where(
      set, [&](const TestCommand& command) { return command.runner.get() == &runner; });
  std::erase_if(groups, [&](std::uint32_t group) { return set.groups[group].is_partial; });
  return add_program(set, runner_for(set, groups), groups).program;
}

bool passes_by_own_command(TestSet& set, std::uint32_t group, Worker& worker,
                           const LimitConfig& limits) {
  const TestBatch batch = add_own_batch(set, {group});
  return run_probing(worker, set, batch, limits, /*fork=*/false).passed();
}

Observation add_whole_suite(TestSet& set, Worker& worker, const LimitConfig& limits) {
  const Groups groups = groups_without_oracle(set);
  if (groups.empty() || (groups.size() == 1 && is_run_as_typed(set, groups[0]))) {
    return {};
  }
  TestBatch whole = add_own_batch(set, groups);
  Trial trial = run_probing(worker, set, whole, limits, /*fork=*/false);
  if (!trial.passed()) {
    if (run_probing(worker, set, whole, limits, /*fork=*/false).passed()) {
      refuse_for(problems_of(trial, Problem::Kind::flaky), limits);
    }
    for (const std::uint32_t group : groups_named(set, trial.outcome.failures.at(0).name)) {
      if (!passes_by_own_command(set, group, worker, limits)) {
        throw FastPathDiffers({set.declared[group].name});
      }
    }
    refuse_for(problems_of(trial, Problem::Kind::failed), limits);
  }
  whole.steps = trial.header.steps;
  whole.needs = trial.process.used;
  whole.reads = std::move(trial.reads);
  set.whole = std::move(whole);
  return std::move(trial.observation);
}

void check_probe(TestSet& set, Probe& probe, Worker& worker, const LimitConfig& limits) {
  const Observation seen = add_whole_suite(set, worker, limits);
  if (set.whole) {
    ProbeCheck(set, probe, worker, limits).run(seen);
  }
  probe.before_main.resize(set.programs.size());
}

std::vector<TestBatch> by_own_commands(const TestSet& set) {
  if (!set.whole) {
    return set.groups;
  }
  std::vector batches{*set.whole};
  std::ranges::copy_if(set.groups, std::back_inserter(batches), [&](const TestBatch& group) {
    return set.programs[group.program].command.oracle != nullptr;
  });
  return batches;
}

} // namespace assay
