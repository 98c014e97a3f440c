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

} // namespace

void TestFindings::absorb(TestFindings other) {
  std::ranges::move(other.tests, std::back_inserter(tests));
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
  for (InspectedTest& test : tests) {
    add_helpers(test, findings.functions);
  }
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
