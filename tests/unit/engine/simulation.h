// A probed suite that exists only in memory, for the engines to run mutants against.
#pragma once

#include "engine/fast_engine.h"
#include "frameworks/framework.h"
#include "support/text.h"
#include "tests/scratch.h"

#include <mutex>

namespace assay {

using Names = std::vector<std::string>;

/// Tests are named by one letter each, so a run is a word: "abc" is those three in one process.
class Simulation : public testing::Test {
protected:
  static constexpr std::uint32_t point = 1; ///< Of the mutant.
  static constexpr double grace_period = 0.5;

  Simulation() { probe.points.resize(4); }

  /// A command of a program of its own, unless `program` names an earlier one. Returns its batch.
  /// Groups must all be added before any is split.
  std::uint32_t add_group(const std::string& tests, double seconds = 0,
                          std::optional<std::size_t> program = {}) {
    if (!program) {
      program = set.programs.size();
      set.programs.push_back({.framework = all_frameworks()[0]});
      probe.before_main.emplace_back();
    }
    TestBatch group{.program = *program, .steps = 10 * tests.size(), .needs = {.seconds = seconds}};
    for (const char name : tests) {
      group.tests.push_back(static_cast<TestIndex>(set.tests.size()));
      set.tests.push_back({{name}, {name}});
    }
    set.groups.push_back(group);
    probe.group_of.push_back(static_cast<std::uint32_t>(probe.batches.size()));
    probe.batches.push_back(group);
    probe.is_split.push_back(false);
    return probe.group_of.back();
  }

  void split(std::uint32_t group) {
    probe.is_split[group] = true;
    for (const TestIndex test : set.groups[group].tests) {
      probe.batches.push_back({.program = set.groups[group].program, .tests = {test}, .steps = 10});
      probe.group_of.push_back(group);
    }
  }

  std::string word_of(const TestBatch& batch) const {
    std::string word;
    for (const TestIndex test : batch.tests) {
      word += set.tests[test].name;
    }
    return word;
  }

  std::uint32_t position_of(const std::string& word) const {
    const auto found =
        std::ranges::find(probe.batches, word, [&](const TestBatch& one) { return word_of(one); });
    return static_cast<std::uint32_t>(found - probe.batches.begin());
  }
  TestBatch& batch_of(const std::string& word) { return probe.batches.at(position_of(word)); }

  /// The mutant infects these tests, and so their groups.
  void infect(const std::string& tests) {
    PointExposure& exposure = probe.points[point] = {};
    for (std::uint32_t batch = 0; batch < probe.batches.size(); ++batch) {
      if (word_of(probe.batches[batch]).find_first_of(tests) != std::string::npos) {
        exposure.infected.push_back(batch);
      }
    }
    exposure.reached = exposure.infected;
  }

  static Trial failure_in(const std::string& test, TestStatus status = TestStatus::failed) {
    return {.outcome = {.status = status, .failures = {{test, "went wrong"}}},
            .process = {.ending = Ending::exited, .code = 1},
            .header = {.mutant_ran = 1}};
  }
  static Trial pass() { return {.header = {.mutant_ran = 1}}; }

  /// These tests fail wherever they run.
  void fail(const std::string& tests, TestStatus status = TestStatus::failed) {
    behaviour = [=](const std::string& run) {
      const std::size_t first = run.find_first_of(tests);
      return first == std::string::npos ? pass() : failure_in({run[first]}, status);
    };
  }

  TrialRunner runner() {
    return [this](const TestBatch& batch, const MutantTrial& trial) {
      const std::scoped_lock lock(mutex_);
      if (trial.is_control) {
        return pass();
      }
      // What confirms a failure has tests of its own, in confirmation_test.cpp.
      if (runs.empty() || runs.back() != word_of(batch) || trials.back().fork != trial.fork) {
        runs.push_back(word_of(batch));
        trials.push_back(trial);
      }
      return behaviour(word_of(batch));
    };
  }

  TestSet set;
  Probe probe;
  std::function<Trial(const std::string& run)> behaviour = [](const std::string&) {
    return pass();
  };
  Names runs;
  std::vector<MutantTrial> trials;

private:
  std::mutex mutex_;
};

} // namespace assay
