// Which calls may lead to a function, and which constants lie on the way.
#pragma once

#include "witness/script_maker.h"

namespace assay::witness {

using Functions = std::set<std::string>;

/// The name of a libFuzzer target, which may lead anywhere.
constexpr const char* fuzz_target_name = "LLVMFuzzerTestOneInput";

class Routes {
public:
  Routes(const Api& api, const ScriptMaker& maker);

  /// These and all their callers, the nearest first.
  std::vector<std::string> callers_of(const Functions& functions) const;
  /// The callables that may reach these functions: the nearest first, and the fuzz targets last.
  Callables leads_to(const Functions& functions) const;
  /// Says why no callable reaches these functions.
  std::string obstacle_to(const Functions& functions) const;

  /// Their own constants count for more than those of their callers and callees.
  Hints hints_for(const Functions& functions, std::vector<std::string> words,
                  const std::vector<std::string>& samples) const;

private:
  std::string own_obstacle(const std::string& function) const;

  const Api& api_;
  const ScriptMaker& maker_;
  std::map<std::string, Functions> callers_;
  std::map<std::string, Functions> callees_;
  std::map<std::string, Callables> callables_;
};

} // namespace assay::witness
