#include "scenario/record.h"

#include <algorithm>

namespace assay::scenario {

const Attempt& CaseRun::telling() const {
  return *std::ranges::min_element(attempts, {}, [](const Attempt& attempt) {
    return std::pair(attempt.verdict != Verdict::domain_fail, attempt.verdict == Verdict::pass);
  });
}

bool CaseRun::is_unstable() const {
  return std::ranges::any_of(
      attempts, [&](const Attempt& attempt) { return attempt.verdict != attempts[0].verdict; });
}

std::map<std::string, double> CaseRun::metrics() const {
  std::map<std::string, std::vector<double>> values;
  for (const Attempt& attempt : attempts) {
    for (const auto& [name, value] : attempt.metrics) {
      values[name].push_back(value);
    }
  }
  std::map<std::string, double> medians;
  for (auto& [name, all] : values) {
    std::ranges::sort(all);
    medians[name] = (all[(all.size() - 1) / 2] / 2) + (all[all.size() / 2] / 2);
  }
  return medians;
}

std::size_t Record::count(Verdict verdict) const {
  return static_cast<std::size_t>(std::ranges::count(runs, verdict, &CaseRun::verdict));
}

} // namespace assay::scenario
