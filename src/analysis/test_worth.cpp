#include "analysis/test_worth.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

/// In rising order.
using Killers = std::vector<TestIndex>;

/// The sets that contain no other set. Tests that kill their mutants kill all detected mutants.
std::vector<Killers> minimal_among(const std::set<Killers>& all) {
  std::vector<Killers> by_size(all.begin(), all.end());
  std::ranges::stable_sort(by_size, {}, &Killers::size);
  std::vector<Killers> minimal;
  std::multimap<TestIndex, std::size_t> by_first_test;
  for (Killers& killers : by_size) {
    const bool is_subsumed = std::ranges::any_of(killers, [&](TestIndex test) {
      const auto [first, end] = by_first_test.equal_range(test);
      return std::any_of(first, end, [&](const auto& known) {
        return std::ranges::includes(killers, minimal[known.second]);
      });
    });
    if (!is_subsumed) {
      by_first_test.emplace(killers.front(), minimal.size());
      minimal.push_back(std::move(killers));
    }
  }
  return minimal;
}

/// Greedy, and then without the tests that later choices made needless.
std::vector<TestIndex> cover_of(const std::vector<Killers>& classes, std::size_t test_count) {
  std::vector<std::vector<std::size_t>> killed_by(test_count);
  std::vector<std::size_t> gain(test_count);
  for (std::size_t one = 0; one < classes.size(); ++one) {
    for (const TestIndex test : classes[one]) {
      killed_by[test].push_back(one);
      ++gain[test];
    }
  }
  std::vector<TestIndex> chosen;
  std::vector<std::size_t> times_covered(classes.size());
  for (auto best = std::ranges::max_element(gain); best != gain.end() && *best > 0;
       best = std::ranges::max_element(gain)) {
    chosen.push_back(static_cast<TestIndex>(best - gain.begin()));
    for (const std::size_t one : killed_by[chosen.back()]) {
      if (times_covered[one]++ == 0) {
        std::ranges::for_each(classes[one], [&](TestIndex test) { --gain[test]; });
      }
    }
  }
  std::vector<TestIndex> needed;
  for (const TestIndex test : chosen) {
    if (std::ranges::any_of(killed_by[test],
                            [&](std::size_t one) { return times_covered[one] == 1; })) {
      needed.push_back(test);
    } else {
      std::ranges::for_each(killed_by[test], [&](std::size_t one) { --times_covered[one]; });
    }
  }
  std::ranges::sort(needed);
  return needed;
}

void mark_duplicates(std::vector<TestWorth>& tests, const std::set<Killers>& all) {
  std::vector<std::vector<const Killers*>> kills(tests.size());
  for (const Killers& killers : all) {
    std::ranges::for_each(killers, [&](TestIndex test) { kills[test].push_back(&killers); });
  }
  std::map<std::vector<const Killers*>, TestIndex> first_with;
  for (TestIndex test = 0; test < tests.size(); ++test) {
    if (const auto [first, is_new] = first_with.emplace(kills[test], test);
        !is_new && !kills[test].empty()) {
      tests[test].duplicate_of = first->second;
    }
  }
}

} // namespace

MatrixFigures matrix_figures_of(const RunResult& result) {
  std::map<std::string_view, TestIndex> index;
  for (TestIndex test = 0; test < result.tests.size(); ++test) {
    index.emplace(result.tests[test], test);
  }
  const auto tests_named = [&](const std::vector<std::string>& names) {
    Killers tests;
    for (const std::string& name : names) {
      if (const auto found = index.find(name); found != index.end()) {
        tests.push_back(found->second);
      }
    }
    std::ranges::sort(tests);
    return tests;
  };
  MatrixFigures figures{std::vector<TestWorth>(result.tests.size())};
  std::set<Killers> all;
  for (const MutantResult& one : result.mutants) {
    if (!is_detected(one.status())) {
      continue;
    }
    const Killers killers = tests_named(one.verdict.killed_by);
    for (const TestIndex test : killers) {
      ++figures.tests[test].kills;
      figures.tests[test].unique_kills += killers.size() == 1 ? 1 : 0;
    }
    for (const TestIndex test : tests_named(one.verdict.crashed)) {
      ++figures.tests[test].crash_kills;
    }
    if (killers.empty()) {
      ++figures.unattributed;
    } else {
      all.insert(killers);
    }
  }
  mark_duplicates(figures.tests, all);
  const std::vector<Killers> minimal = minimal_among(all);
  figures.subset = cover_of(minimal, result.tests.size());
  figures.subsuming = {minimal.size(), minimal.size() + figures_of(result).score.undetected()};
  return figures;
}

} // namespace assay
