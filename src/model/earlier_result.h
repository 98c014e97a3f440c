// What a result is compared with: as much of an earlier run's JSON as that takes.
#pragma once

#include "model/ratio.h"
#include "model/verdict.h"

#include <map>
#include <set>

namespace assay {

struct EarlierResult {
  std::map<std::string, Status> statuses; ///< By id.
  Ratio lines;
  Ratio branches;
  Ratio score;
  bool is_partial = false;                   ///< It scored a change, or mutants chosen by id.
  std::map<std::string, std::string> files;  ///< Of each mutant that counted, by id.
  std::map<std::string, std::string> hashes; ///< Of each file's text. An older result has none.
  std::set<std::string> judged;
  std::set<std::string> varying;

  bool operator==(const EarlierResult&) const = default;
};
ASSAY_SERIALIZABLE(EarlierResult, statuses, lines, branches, score, is_partial, files, hashes,
                   judged, varying)

} // namespace assay
