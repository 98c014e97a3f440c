// What it takes to write a test in a project's own way: which function to call, and where and how
// its tests are written. It goes by names in the text, so it may miss a call, and decides nothing.
#pragma once

#include "reports/mutation/review.h"

namespace assay {

class TestGuide {
public:
  explicit TestGuide(const Review& review);

  /// The shortest chain of calls from a function that a test can call to the mutant's own. Empty
  /// if none is found.
  std::vector<std::string> route_to(const Mutant& mutant) const;
  /// The shortest test that calls the function, or failing that the shortest of those that run as
  /// one of `nearest`. Null if no test was inspected.
  const InspectedTest* model_for(const std::string& function,
                                 const std::vector<TestIndex>& nearest) const;
  /// Its first lines.
  std::string source_of(const InspectedTest& test) const;
  /// The line that makes the test run, with its place. Empty if it needs none.
  std::string registration_of(const InspectedTest& test) const;

private:
  struct Function {
    std::string name;
    std::string_view text;
    bool is_internal = false;
  };

  std::vector<Function> functions_;
  std::map<std::string, std::string> test_files_;
  std::map<const InspectedTest*, std::string_view> tests_;
};

} // namespace assay
