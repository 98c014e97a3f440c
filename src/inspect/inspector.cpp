#include "inspect/inspector.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

void add_helpers(InspectedTest& test, const std::map<std::string, InspectedTest>& functions) {
  std::set<std::string> followed;
  while (!test.unseen.empty()) {
    const auto call = test.unseen.extract(test.unseen.begin());
    const auto helper = functions.find(call.key());
    if (helper == functions.end()) {
      test.doubt = test.doubt.empty() ? call.mapped() : test.doubt;
    } else if (followed.insert(call.key()).second) {
      const InspectedTest& found = helper->second;
      test.assertions.insert(test.assertions.end(), found.assertions.begin(),
                             found.assertions.end());
      test.unseen.insert(found.unseen.begin(), found.unseen.end());
      test.doubt = test.doubt.empty() ? found.doubt : test.doubt;
    }
  }
}

void settle_assertions(InspectedTest& test, const TestFindings& findings) {
  std::erase_if(test.assertions, [&](const Assertion& one) {
    return !one.checker.empty() && !findings.checkers.contains(one.checker);
  });
  for (Assertion& assertion : test.assertions) {
    if (findings.never_null.contains(assertion.pointer_from)) {
      assertion.grade = Grade::vacuous;
      assertion.reason = "it says only that a pointer is not null";
    }
  }
}

/// A function that a test of another unit calls is that test's helper.
void drop_helpers(std::vector<InspectedTest>& tests) {
  std::set<std::string> called;
  for (const InspectedTest& test : tests) {
    for (const auto& [key, doubt] : test.unseen) {
      called.insert(key);
    }
  }
  std::erase_if(tests, [&](const InspectedTest& test) { return called.contains(test.key); });
}

} // namespace

void TestFindings::absorb(TestFindings other) {
  std::ranges::move(other.tests, std::back_inserter(tests));
  checkers.merge(other.checkers);
  never_null.merge(other.never_null);
  for (auto& [key, function] : other.functions) {
    // Two programs may each have a function of this name. The order of the units must not decide.
    const auto [known, is_new] = functions.try_emplace(key, function);
    if (!is_new && known->second.file < function.file) {
      known->second = std::move(function);
    }
  }
}

std::vector<InspectedTest> resolve_tests(TestFindings findings) {
  std::vector<InspectedTest>& tests = findings.tests;
  drop_helpers(tests);
  for (InspectedTest& test : tests) {
    add_helpers(test, findings.functions);
    settle_assertions(test, findings);
  }
  // Nothing but an assertion shows that such a function is a test.
  std::erase_if(tests, [](const InspectedTest& test) {
    return !test.key.empty() && test.assertions.empty();
  });
  const auto place = [](const InspectedTest& test) {
    return std::tie(test.file, test.line, test.name);
  };
  // If a test is compiled in several ways, keep the version that asserts most.
  std::ranges::sort(tests, {}, [&](const InspectedTest& test) {
    return std::tuple(place(test), test.verdict() != TestVerdict::ok,
                      SIZE_MAX - test.assertions.size(), test.verdict());
  });
  tests.erase(std::ranges::unique(tests, {}, place).begin(), tests.end());
  return std::move(tests);
}

} // namespace assay
