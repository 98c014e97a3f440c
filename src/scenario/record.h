// The evidence of one run of a scenario: all that a report or a replay needs.
#pragma once

#include "scenario/attempt.h"
#include "scenario/case.h"
#include "scenario/model/model.h"

namespace assay::scenario {

ASSAY_SERIALIZABLE(Column, name, joiner, is_list, is_ordered)
ASSAY_SERIALIZABLE(Goal, metric, maximises)

struct RunSettings {
  std::string model; ///< Its file.
  std::string title;
  std::string reach; ///< See `Plan::describe_reach`.
  std::vector<Column> columns;
  std::vector<Goal> goals;
  std::size_t planned = 0; ///< Cases.
  std::vector<std::string> adapter;
  std::vector<std::string> variables; ///< Those that a stored `adapter` has as `${NAME}`.
  std::size_t repeat = 1;
  double timeout = 60;
  std::string checkpoint; ///< As the user named it, if at all. It is not stored.
  /// Of the cases, the adapter's files and its limits. Only a run with the same one is resumed.
  std::string fingerprint;
};
ASSAY_SERIALIZABLE(RunSettings, model, title, reach, columns, goals, planned, adapter, repeat,
                   timeout, fingerprint, variables)

struct CaseRun {
  Case one;
  std::vector<Attempt> attempts; ///< At least one.

  /// The first that found a violation, or else the first that did not pass, or else the first.
  const Attempt& telling() const;
  Verdict verdict() const { return telling().verdict; }
  bool is_unstable() const;
  /// The median of each over the attempts.
  std::map<std::string, double> metrics() const;
};

struct Record {
  RunSettings settings;
  std::vector<CaseRun> runs; ///< By number.
  bool is_finished = false;

  std::size_t count(Verdict verdict) const;
};

} // namespace assay::scenario
