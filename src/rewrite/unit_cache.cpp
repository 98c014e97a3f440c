#include "rewrite/unit_cache.h"

#include "support/hash.h"
#include "support/json.h"

namespace assay {

// This is a cache for one build of assay, so none of it is a format that must last.
ASSAY_SERIALIZABLE(Candidate, operator_name, variant, edited, replacement, caution, function,
                   context, hook, copied_end, built_alone_because, ignored_because, shares_state,
                   constness, constant, constant_value, pattern, is_label, vicinity)
ASSAY_SERIALIZABLE(Visit, rank, candidates, coverage_hooks)
ASSAY_SERIALIZABLE(FileFindings, sites, pattern_sites, noise, frozen, counters, line_numbers,
                   evaluated_at_compile_time, checked_at_compile_time)
ASSAY_SERIALIZABLE(ConstantRead, file, span)
ASSAY_SERIALIZABLE(ConstantUses, reads, must_stay_constant)
ASSAY_SERIALIZABLE(Findings, files, functions, constants, read_by, inputs, exposing_data, warnings,
                   tests)

namespace {

std::string slot_of(const Unit& unit) {
  return hash_of_parts({unit.path_to_open(), unit.output});
}

/// A hash, since a flag may hold a secret.
std::string version_of(const Unit& unit) {
  return hash_of(pack(unit));
}

} // namespace

std::string UnitCache::hash_of_file(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = hashes_.try_emplace(path);
  if (is_new) {
    known->second = input_.hash_of_file(path);
  }
  return known->second;
}

std::optional<Findings> UnitCache::recall(const Unit& unit) {
  const auto bytes = input_.recall ? input_.recall(slot_of(unit)) : std::nullopt;
  const Json stored = unpack(bytes.value_or(""));
  if (!stored.is_object() || stored.at("unit") != version_of(unit)) {
    return std::nullopt;
  }
  for (const auto& [path, hash] : stored.at("inputs").items()) {
    if (hash != hash_of_file(path)) {
      return std::nullopt;
    }
  }
  return stored.at("findings").get<Findings>();
}

void UnitCache::keep(const Unit& unit, const Findings& findings) {
  if (!input_.keep) {
    return;
  }
  Json stored{{"unit", version_of(unit)}, {"inputs", Json::object()}};
  stored["findings"] = findings;
  for (const std::string& path : findings.inputs) {
    stored["inputs"][path] = hash_of_file(path);
  }
  input_.keep(slot_of(unit), pack(stored));
}

} // namespace assay
