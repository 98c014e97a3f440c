#include "model/inspection.h"

#include <algorithm>

namespace assay {

TestVerdict InspectedTest::verdict() const {
  if (!skipped_because.empty()) {
    return TestVerdict::skipped;
  }
  const auto count = [&](Grade grade) {
    return static_cast<std::size_t>(std::ranges::count(assertions, grade, &Assertion::grade));
  };
  if (count(Grade::vacuous) + count(Grade::opaque) < assertions.size()) {
    return TestVerdict::ok;
  }
  if (count(Grade::opaque) > 0 || !doubt.empty()) {
    return TestVerdict::opaque;
  }
  return assertions.empty() ? TestVerdict::empty : TestVerdict::vacuous;
}

std::string InspectedTest::reason() const {
  const auto unclear = std::ranges::find(assertions, Grade::opaque, &Assertion::grade);
  switch (verdict()) {
  case TestVerdict::skipped:
    return skipped_because;
  case TestVerdict::empty:
    return "it asserts nothing";
  case TestVerdict::vacuous:
    return "it asserts only what cannot fail, or next to nothing";
  case TestVerdict::opaque:
    return unclear != assertions.end() ? unclear->reason : doubt;
  case TestVerdict::ok:
    break;
  }
  return "";
}

} // namespace assay
