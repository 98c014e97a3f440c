#include "analysis/fidelity.h"

#include <algorithm>

namespace assay {
namespace {

template <typename Kind>
bool is_mostly_opaque(const std::map<Kind, std::size_t>& counts) {
  std::size_t opaque = 0;
  std::size_t others = 0;
  for (const auto& [kind, count] : counts) {
    (kind == Kind::opaque ? opaque : others) += count;
  }
  return opaque > others;
}

} // namespace

bool Fidelity::is_mostly_unread() const {
  std::map<TestVerdict, std::size_t> running = tests;
  running.erase(TestVerdict::skipped);
  return is_mostly_opaque(running) || is_mostly_opaque(assertions);
}

Ratio Fidelity::ratio() const {
  if (is_mostly_unread()) {
    return {};
  }
  const auto count = [&](Grade grade) {
    return assertions.contains(grade) ? assertions.at(grade) : 0;
  };
  return {count(Grade::strict),
          count(Grade::strict) + count(Grade::blurry) + count(Grade::weak) + count(Grade::vacuous)};
}

Fidelity fidelity_of(const std::vector<InspectedTest>& tests) {
  Fidelity fidelity;
  for (const InspectedTest& test : tests) {
    const TestVerdict verdict = test.verdict();
    ++fidelity.tests[verdict];
    if (verdict != TestVerdict::skipped) {
      std::ranges::for_each(test.assertions,
                            [&](const Assertion& one) { ++fidelity.assertions[one.grade]; });
    }
  }
  return fidelity;
}

bool is_finding(Grade grade) {
  return grade == Grade::blurry || grade == Grade::weak || grade == Grade::vacuous ||
         grade == Grade::opaque;
}

std::vector<const InspectedTest*> tests_to_look_at(const std::vector<InspectedTest>& tests) {
  std::vector<const InspectedTest*> chosen;
  for (const InspectedTest& test : tests) {
    if (test.verdict() != TestVerdict::ok ||
        std::ranges::any_of(test.assertions, is_finding, &Assertion::grade)) {
      chosen.push_back(&test);
    }
  }
  std::ranges::stable_sort(chosen, {}, [](const InspectedTest* test) {
    const TestVerdict verdict = test->verdict();
    return std::tuple(
        verdict == TestVerdict::skipped, verdict == TestVerdict::opaque, verdict == TestVerdict::ok,
        std::ranges::count(test->assertions, Grade::vacuous, &Assertion::grade) == 0 &&
            verdict == TestVerdict::ok);
  });
  return chosen;
}

} // namespace assay
