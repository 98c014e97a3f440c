#include "cli/review_flags.h"

#include "project/git.h"
#include "support/text.h"
#include "support/user_files.h"
#include "workflows/change/scoring_changes.h"

#include <cmath>

namespace assay {
namespace {

/// A CI service takes the paths in a report from the root of its checkout.
std::string path_in_checkout(const fs::path& project) {
  for (const char* variable : {"GITHUB_WORKSPACE", "CI_PROJECT_DIR"}) {
    std::error_code ignored;
    const fs::path checkout = fs::canonical(value_in(current_environment(), variable), ignored);
    if (!checkout.empty() && checkout != project && relative_inside(project, checkout)) {
      return relative_to(project, checkout) + "/";
    }
  }
  return "";
}

} // namespace

Option min_fidelity_option(Gates& gates) {
  return {"--min-fidelity", "SHARE", "Exit with 1 if fidelity is lower: 0.8, or 80",
          &gates.min_fidelity};
}

void check_min_fidelity(const Gates& gates) {
  if (const auto least = gates.min_fidelity;
      least && (std::isnan(*least) || *least < 0 || *least > 100)) {
    throw bad_input("--min-fidelity must be a share such as 0.8, or a percentage such as 80.");
  }
}

std::vector<Option> ReviewFlags::reference_options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"--since", "REF", "Flag changed code, new suppressions and new judgments since REF",
               &reference_},
              {"--fixed-goalposts", "", "Exit with 1 if anything is flagged so",
               &gates_.fixed_goalposts}});
  return own;
}

std::vector<Option> ReviewFlags::options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"--survivors", "N", "Show at most N undetected mutants (default: 20)", &survivors_},
       {"--all", "", "Show every undetected mutant, however many share a line", &all_},
       {"--baseline", "FILE", "Compare with this earlier result of --json", &baseline_file_},
       {"--min-score", "PERCENT", "Exit with 1 if the score is lower", &gates_.min_score},
       {"--min-coverage", "PERCENT", "Exit with 1 if line coverage is lower", &gates_.min_coverage},
       min_fidelity_option(gates_),
       {"--max-gap", "POINTS", "Exit with 1 if line coverage is further above the score",
        &gates_.max_gap},
       {"--no-new-survivors", "",
        "Exit with 1 for an undetected mutant that the baseline did not have",
        &gates_.no_new_survivors},
       {"--require-killed", "LEVEL",
        "Exit with 1 if a mutant with this evidence, or stronger, goes undetected",
        &gates_.require_killed, evidence_levels()}});
  return reference_options(std::move(own));
}

void ReviewFlags::prepare(const Invocation& invocation, bool has_reference, bool scores_a_change) {
  check_min_fidelity(gates_);
  if (!baseline_file_.empty()) {
    baseline_ = parse_earlier_result(baseline_file_, read_named_file(baseline_file_));
  }
  if (reference_) {
    Git(invocation.directory()).merge_base(*reference_); // Fails now, if it is to fail.
  } else if (gates_.fixed_goalposts && !has_reference && !baseline_) {
    throw bad_input(
        "--fixed-goalposts needs something to compare with: --since REF, or --baseline FILE.");
  }
  for (const auto& [flag, value] :
       {std::pair("--min-score", gates_.min_score),
        std::pair("--min-coverage", gates_.min_coverage), std::pair("--max-gap", gates_.max_gap)}) {
    if (value && (std::isnan(*value) || *value < 0 || *value > 100)) {
      throw bad_input("{} must be a percentage from 0 to 100, such as 80.", flag);
    }
  }
  if (gates_.no_new_survivors && !baseline_ && !scores_a_change) {
    throw bad_input("--no-new-survivors needs something to compare with: --baseline FILE, or a run "
                    "with --diff.");
  }
  if (baseline_ && baseline_->is_partial && !scores_a_change) {
    throw bad_input(
        "{} covers only a part of the project, so every other survivor would seem new.\n"
        "Take the baseline from a run without --diff, --mutant, --sample or --shard.",
        baseline_file_);
  }
}

void ReviewFlags::prepare(const Invocation& invocation, const RunResult& result) {
  baseline_ = result.baseline;
  prepare(invocation, !result.reference.empty(), !result.scope.empty());
}

void ReviewFlags::check_suits(bool is_sample, bool is_shard) const {
  for (const auto& [flag, is_set] :
       {std::pair("--min-score", gates_.min_score && is_shard),
        std::pair("--max-gap", gates_.max_gap && is_shard),
        std::pair("--no-new-survivors", gates_.no_new_survivors && is_sample),
        std::pair("--require-killed", !gates_.require_killed.empty() && is_sample)}) {
    if (is_set) {
      throw bad_input("{} needs every mutant, and a {}.", flag,
                      is_shard ? "shard has only some. Give it to 'assay merge'"
                               : "sample has only some");
    }
  }
}

Review ReviewFlags::review(const RunResult& result, const Invocation& invocation, unsigned jobs,
                           std::size_t usual) const {
  Review review{.result = result,
                .project = fs::canonical(invocation.directory()),
                .since = baseline_ ? std::optional(compare_with(*baseline_, result)) : std::nullopt,
                .most_survivors = all_ ? std::nullopt : std::optional(survivors_.value_or(usual)),
                .style = Invocation::style()};
  if (const std::string reference = reference_.value_or(result.reference); !reference.empty()) {
    review.scoring_changes = scoring_changes_since(reference, result, review.project,
                                                   /*is_thorough=*/result.scope.empty() ||
                                                       reference_ || gates_.fixed_goalposts,
                                                   jobs, invocation.console());
  } else if (review.since) {
    review.scoring_changes = scoring_changes_since(*review.since, result);
  }
  review.gates = check_gates(gates_, result, review.since, review.scoring_changes);
  review.path_in_checkout = path_in_checkout(review.project);
  return review;
}

ExitCode exit_code_of(const Review& review, Console& console) {
  if (const std::size_t errors = figures_of(review.result).score.count(Status::error); errors > 0) {
    console.error(fmt::format(
        "{} could not be decided, and the score leaves them out. The next run tries them again.",
        count_of(errors, "mutant")));
    return ExitCode::failed;
  }
  if (const std::vector<std::string>& broken = review.result.broken_entries; !broken.empty()) {
    console.error(join(broken, "\n") + "\nA known defect never just drops out of the score.");
    return ExitCode::bad_input;
  }
  ExitCode code = ExitCode::done;
  for (const GateResult& gate : review.gates) {
    if (!gate.passed) {
      console.error(fmt::format("{} is not met: {}.", gate.gate, gate.detail));
      code = ExitCode::gate_failed;
    }
  }
  return code;
}

} // namespace assay
