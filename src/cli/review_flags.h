// The flags with which `run` and `report` hold a result to a standard.
#pragma once

#include "cli/command.h"
#include "reports/mutation/review.h"

namespace assay {

class ReviewFlags {
public:
  /// With `own` in front.
  std::vector<Option> options(std::vector<Option> own);
  /// Only those that watch for changes to what is scored.
  std::vector<Option> reference_options(std::vector<Option> own);
  /// Reads the baseline, and throws for a flag that makes no sense. Call it before any long work.
  /// `has_reference` says that the result will name a git revision of its own.
  void prepare(const Invocation& invocation, bool has_reference, bool scores_a_change);
  /// For a run that is over. Without `--baseline`, the one that it was given applies.
  void prepare(const Invocation& invocation, const RunResult& result);

  /// Throws for a gate that a sample or a shard could pass though the whole run would fail it.
  void check_suits(bool is_sample, bool is_shard) const;

  const std::optional<std::string>& reference() const { return reference_; }
  const std::optional<EarlierResult>& baseline() const { return baseline_; }

  const std::string& required_evidence() const { return gates_.require_killed; }

  /// `usual` is how many survivors to show, unless the flags say.
  Review review(const RunResult& result, const Invocation& invocation, unsigned jobs,
                std::size_t usual = usual_survivors) const;

private:
  Gates gates_;
  std::optional<std::string> reference_;
  std::string baseline_file_;
  std::optional<EarlierResult> baseline_;
  std::optional<std::uint64_t> survivors_;
  bool all_ = false;
};

Option min_fidelity_option(Gates& gates);
void check_min_fidelity(const Gates& gates);

/// Says which gates failed.
ExitCode exit_code_of(const Review& review, Console& console);

} // namespace assay
