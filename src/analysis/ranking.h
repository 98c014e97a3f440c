// Which findings, and which mutants of one, a maintainer would look at first.
#pragma once

#include "analysis/findings.h"

namespace assay {

void put_best_first(std::vector<const MutantResult*>& mutants);
void put_best_first(std::vector<Finding>& findings);

} // namespace assay
