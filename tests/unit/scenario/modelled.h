#pragma once

#include "scenario/plan.h"
#include "support/text.h"
#include "tests/scratch.h"

namespace assay::scenario {

/// A model's text, with the cases that these settings select.
struct Modelled {
  explicit Modelled(std::string_view text, ScenarioSettings settings = {},
                    std::string_view seed_rows = "") {
    scratch.write("model", text);
    scratch.write("seeds", seed_rows);
    settings.model = "model";
    settings.seed_rows = seed_rows.empty() ? "" : "seeds";
    plan = std::make_unique<Plan>(settings, scratch.root());
    plan->select();
  }

  /// One line for each case: its cells, with blanks between them.
  std::vector<std::string> lines() const {
    std::vector<std::string> all;
    for (const Case& one : plan->cases()) {
      std::vector<std::string> cells;
      std::ranges::transform(one.cells, std::back_inserter(cells),
                             [](const auto& cell) { return cell.empty() ? "-" : join(cell, ""); });
      all.push_back(join(cells, " "));
    }
    return all;
  }

  Scratch scratch;
  std::unique_ptr<Plan> plan;
};

inline std::vector<std::string> all_of(const std::string& text) {
  return Modelled(text, {.strength = 0}).lines();
}

inline std::string error_of(const std::string& text) {
  try {
    const Modelled modelled(text);
  } catch (const Error& error) {
    return error.code() == ExitCode::bad_input ? error.what() : "another kind of error";
  }
  return "no error";
}

} // namespace assay::scenario
