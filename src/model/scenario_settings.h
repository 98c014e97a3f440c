// Which cases of a scenario to take, from flags or from a `[[suite]]`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace assay {

struct ScenarioSettings {
  std::string model;                     ///< Its file.
  std::string config;                    ///< A `.properties` file, which the rest here overrides.
  std::optional<std::uint64_t> strength; ///< 0 is everything.
  std::optional<std::uint64_t> sequence_strength;
  std::optional<std::uint64_t> budget; ///< The most cases. 0 is no limit.
  std::uint64_t seed = 1;
  std::string seed_rows; ///< A file.

  // PICT's options for the text of a model.
  std::string value_separator = ",";
  std::string alias_separator = "|";
  std::string negative_prefix = "~";
  bool is_case_sensitive = false;

  bool operator==(const ScenarioSettings&) const = default;
};

} // namespace assay
