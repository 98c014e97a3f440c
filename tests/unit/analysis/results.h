// Short ways to make the parts of a result, and to read what comes back.
#pragma once

#include "analysis/score.h"

#include <fmt/format.h>

#include <string>
#include <vector>

namespace assay {

inline MutantResult mutant_named(const std::string& id, Status status,
                                 const std::string& evidence = "generic") {
  return {{.id = id, .evidence = evidence, .file = "a.c", .line = 1}, {status}};
}

inline InspectedTest test_with(const std::string& name, const std::vector<Grade>& grades) {
  InspectedTest test{name};
  for (const Grade grade : grades) {
    test.assertions.push_back({.grade = grade});
  }
  return test;
}

/// With spaces between them.
inline std::string id_list(const std::vector<const MutantResult*>& mutants) {
  std::string ids;
  for (const MutantResult* one : mutants) {
    ids += fmt::format("{}{}", ids.empty() ? "" : " ", one->mutant.id);
  }
  return ids;
}

inline std::string fraction(Ratio ratio) {
  return fmt::format("{}/{}", ratio.part, ratio.total);
}

} // namespace assay
