// A result in sentences, for the formats that have room for nothing else.
#pragma once

#include "reports/mutation/review.h"

#include <array>
#include <set>

namespace assay {

/// What there is to say of each undetected mutant.
class Remarks {
public:
  explicit Remarks(const Review& review);

  /// Why it went undetected; then what it simulates, and what else sets it apart.
  std::vector<std::string> on(const MutantResult& one) const;
  /// The same for a finding's lead, with the gap and its extent in place of the reason.
  std::vector<std::string> on(const Finding& finding) const;
  /// The change, and then the remarks.
  std::string describe(const MutantResult& one) const { return describe(one, on(one)); }
  std::string describe(const Finding& finding) const {
    return describe(finding.lead(), on(finding));
  }
  /// With the command that shows it, for a format that has one text for both.
  std::string describe_with_command(const Finding& finding) const;

private:
  static std::string describe(const MutantResult& one, const std::vector<std::string>& remarks);

  const Review& review_;
  std::set<const MutantResult*> take_unchecked_body_;
  std::set<const MutantResult*> newly_surviving_;
};

/// Of an undetected mutant, the gravest first.
enum class Severity { real_defect, survivor, unreached };

Severity severity_of(const MutantResult& one);

/// The mutant's among a format's three levels, which are in the order of `Severity`.
template <typename Level>
const Level& level_of(const MutantResult& one, const std::array<Level, 3>& levels) {
  return levels.at(static_cast<std::size_t>(severity_of(one)));
}

/// The figures, the gates and the warnings.
std::vector<std::string> summary_of(const Review& review);

/// "13 of 14 ran and passed; 1 skipped: Gpu.Draws"
std::string describe_tests(const RunResult& result, std::size_t most_names = 20);
/// "Since the baseline: 2 newly surviving, 5 newly killed."
std::string describe_since(const SinceEarlier& since);

} // namespace assay
