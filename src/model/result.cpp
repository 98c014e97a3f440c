#include "model/result.h"

namespace assay {

bool MutantResult::is_proved() const {
  // The optimiser cannot see all that matters, such as a secret that is no longer wiped.
  const bool is_disputed =
      (judgment && !judgment->equivalent) || has_witness() || is_caught_by_sanitizer();
  return !proof.empty() && is_undetected(verdict.status) && !is_disputed;
}

bool MutantResult::is_judged_equivalent() const {
  return judgment && judgment->equivalent && standing == Standing::holds &&
         is_undetected(verdict.status) && !is_proved();
}

Status MutantResult::status() const {
  return is_proved() || is_judged_equivalent() ? Status::equivalent : verdict.status;
}

} // namespace assay
