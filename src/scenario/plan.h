// A model with its settings, and the cases that these select.
#pragma once

#include "model/scenario_settings.h"
#include "scenario/case.h"
#include "scenario/context_rows.h"
#include "scenario/crossing.h"
#include "support/files.h"

namespace assay::scenario {

constexpr std::size_t most_cases = 1'000'000;

class Plan {
public:
  /// Reads and checks the files, which are named from `folder`.
  Plan(ScenarioSettings settings, const fs::path& folder);

  const Model& model() const { return draft_.model; }
  const Space& space() const { return space_; }
  const ScenarioSettings& settings() const { return settings_; }
  const std::vector<Column>& columns() const { return columns_; }
  const std::vector<std::string>& warnings() const { return draft_.warnings; }

  /// Chooses the rows of the context. All that follows needs it.
  void select();
  /// 0 if every row of the context is taken.
  std::size_t strength() const { return strength_; }
  const Count& selected() const { return selected_; }
  /// "strength 2", or "full strength".
  std::string describe_reach() const;
  /// What the chosen rows leave uncovered at the next higher strength.
  std::optional<Gap> gap();

  /// The first `limit`. Refuses if they are more than `most`.
  std::vector<Case> cases(std::size_t limit = SIZE_MAX, std::size_t most = most_cases);

private:
  bool is_everything(std::size_t strength) const;
  void select_at(std::size_t strength);
  void select_within(std::size_t budget, std::size_t highest);
  void warn_of_lone_strengths();
  Case case_of(const Row& row, std::map<const Value*, std::size_t>& uses) const;

  ScenarioSettings settings_;
  NamedText source_;
  Draft draft_;
  Space space_;
  Crossing crossing_;
  std::vector<Column> columns_;
  std::vector<Row> seeds_;
  std::size_t strength_ = 0;
  std::vector<Row> rows_;
  Count selected_;
};

} // namespace assay::scenario
