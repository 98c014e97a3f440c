#include "analysis/findings.h"

#include "analysis/ranking.h"
#include "analysis/score.h"
#include "support/line_index.h"

#include <algorithm>
#include <set>
#include <utility>

namespace assay {
namespace {

using Mutants = std::vector<const MutantResult*>;

Span edited_span(const Mutant& mutant) {
  const std::uint32_t offset = mutant.edits.empty() ? 0 : mutant.edits[0].offset;
  return {offset, offset};
}

bool lies_within(const MutantResult& one, Span span) {
  return span != Span() && span.contains(edited_span(one.mutant));
}

/// What the mutants of one statement share: where it begins or, in an older result, their line.
using StatementKey = std::pair<std::uint32_t, std::uint32_t>;

StatementKey statement_of(const Mutant& mutant) {
  const Span statement = mutant.vicinity.statement;
  return {statement.begin, statement == Span() ? mutant.line : 0};
}

/// Forms the findings of one function, from the widest gap to the narrowest.
class FunctionGaps {
public:
  /// `all` are its mutants of any status, in order.
  FunctionGaps(const Mutants& all, const FileResult* file, std::vector<Finding>& findings)
      : all_(all), file_(file), findings_(findings) {
    std::ranges::copy_if(all, std::back_inserter(open_),
                         [](const MutantResult* one) { return is_undetected(one->status()); });
  }

  void take_undone_hunks() {
    for (const MutantResult* undone : Mutants(open_)) {
      if (undone->mutant.is_undone_hunk()) {
        take(Gap::change_untested, undone, [&](const MutantResult& one) {
          return &one == undone || (!one.mutant.is_undone_hunk() &&
                                    lies_within(one, undone->mutant.vicinity.statement));
        });
      }
    }
  }

  void take_function(const FunctionSpan& function, std::uint32_t first_line,
                     std::uint32_t last_line) {
    if (std::ranges::none_of(all_, is_reached) && !has_covered_line(first_line, last_line)) {
      const auto body = std::ranges::find(open_, "function_body", [](const MutantResult* one) {
        return one->mutant.operator_name;
      });
      take(Gap::function_not_run, body != open_.end() ? *body : nullptr,
           [&](const MutantResult& one) { return lies_within(one, function.span); });
    }
  }

  void take_unchecked(const MutantResult* proof) {
    if (std::ranges::count(open_, proof) > 0) {
      take(Gap::function_unchecked, proof, [](const MutantResult& /*any*/) { return true; });
    }
  }

  void take_project_wide(std::map<std::pair<Gap, std::string>, Mutants>& groups) {
    std::erase_if(open_, [&](const MutantResult* one) {
      if (one->verdict.is_unheeded) {
        groups[{Gap::failure_ignored, ""}].push_back(one);
      } else if (one->is_caught_by_sanitizer()) {
        groups[{Gap::sanitizer_catches, one->sanitized->sanitizer}].push_back(one);
      } else if (needs_sanitizer(*one)) {
        groups[{Gap::sanitizer_may_catch, ""}].push_back(one);
      } else if (one->mutant.vicinity.topic == Topic::failed_allocation &&
                 (cause_of(*one) != Cause::not_noticed || is_in_untried_test(*one))) {
        groups[{Gap::failed_allocation, ""}].push_back(one);
      } else {
        return false;
      }
      return true;
    });
  }

  void take_branches() {
    for (const MutantResult* forced : Mutants(open_)) {
      if (is_whole_condition(forced->mutant) && is_reached(forced) &&
          std::ranges::count(open_, forced) > 0) {
        take_branch(*forced);
      }
    }
  }

  void take_the_rest() {
    std::set<StatementKey> reached;
    for (const MutantResult* one : all_) {
      if (is_reached(one)) {
        reached.insert(statement_of(one->mutant));
      }
    }
    std::map<StatementKey, Mutants> statements;
    for (const MutantResult* one : open_) {
      statements[statement_of(one->mutant)].push_back(one);
    }
    Mutants not_run;
    for (auto& [statement, mutants] : statements) {
      if (reached.contains(statement)) {
        add(Gap::statement, nullptr, std::move(mutants));
        continue;
      }
      if (!not_run.empty() &&
          has_covered_line(not_run.back()->mutant.line + 1, mutants[0]->mutant.line)) {
        const MutantResult* first = not_run[0];
        add(Gap::lines_not_run, first, std::exchange(not_run, {}));
      }
      not_run.insert(not_run.end(), mutants.begin(), mutants.end());
    }
    if (!not_run.empty()) {
      add(Gap::lines_not_run, not_run[0], not_run);
    }
  }

private:
  static bool is_reached(const MutantResult* one) {
    return is_detected(one->verdict.status) || one->verdict.status == Status::survived;
  }

  /// And not that of a `?:` inside it.
  static bool is_whole_condition(const Mutant& mutant) {
    const Vicinity& around = mutant.vicinity;
    return forced_value(mutant).has_value() && around.if_true != Span() &&
           mutant.edits[0].original.size() == around.statement.end - around.statement.begin;
  }

  /// Whether it is in a condition that never goes one of its ways.
  bool is_in_untried_test(const MutantResult& one) const {
    return !one.exposure.compares_values &&
           std::ranges::any_of(all_, [&](const MutantResult* other) {
             return statement_of(other->mutant) == statement_of(one.mutant) &&
                    is_whole_condition(other->mutant) && cause_of(*other) == Cause::not_infected;
           });
  }

  bool has_covered_line(std::uint32_t first, std::uint32_t last) const {
    if (file_ == nullptr) {
      return true;
    }
    const auto from = std::ranges::lower_bound(file_->lines, first, {}, &CoverageItem::line);
    const auto covered = std::find_if(from, file_->lines.end(), [&](const CoverageItem& item) {
      return item.covered || item.line > last;
    });
    return covered != file_->lines.end() && covered->line <= last;
  }

  /// To force a condition is to skip one of its arms.
  void take_branch(const MutantResult& forced) {
    const Vicinity& around = forced.mutant.vicinity;
    const bool is_true = forced_value(forced.mutant) == true;
    const Span skipped = is_true ? around.if_false : around.if_true;
    const auto is_part = [&](const MutantResult& one) {
      return lies_within(one, around.statement) || lies_within(one, skipped);
    };
    const auto arm_has = [&](bool (*is_such)(const MutantResult&)) {
      return std::ranges::any_of(all_, [&](const MutantResult* one) {
        return lies_within(*one, skipped) && is_such(*one);
      });
    };
    // To force an inner condition may be noticed though the arm has never had any effect.
    const auto is_checked_effect = [](const MutantResult& one) {
      return (is_detected(one.status()) || one.verdict.is_unheeded) &&
             one.mutant.vicinity.if_true == Span();
    };
    const auto is_open = [](const MutantResult& one) { return is_undetected(one.status()); };
    if (cause_of(forced) == Cause::not_infected) {
      take(Gap::branch_not_taken, &forced, is_part);
    } else if (!is_true && arm_has(is_checked_effect)) {
      take(Gap::branch_redundant, &forced,
           [&](const MutantResult& one) { return lies_within(one, around.statement); });
    } else if (!is_true && arm_has(is_open)) {
      take(Gap::branch_unchecked, &forced, is_part);
    }
  }

  void take(Gap gap, const MutantResult* lead,
            const std::function<bool(const MutantResult&)>& is_part) {
    Mutants taken;
    std::erase_if(open_, [&](const MutantResult* one) {
      taken.insert(taken.end(), is_part(*one) ? 1 : 0, one);
      return !taken.empty() && taken.back() == one;
    });
    add(gap, lead, std::move(taken));
  }

  void add(Gap gap, const MutantResult* lead, Mutants taken) {
    put_best_first(taken);
    std::ranges::stable_partition(taken, [&](const MutantResult* one) { return one == lead; });
    if (!taken.empty()) {
      findings_.push_back({gap, std::move(taken)});
    }
  }

  const Mutants& all_;
  const FileResult* file_;
  std::vector<Finding>& findings_;
  Mutants open_;
};

/// By file, and by where the function begins. Those outside any have their own group in each file.
std::map<std::pair<std::string, std::uint32_t>, Mutants> by_function(const RunResult& result) {
  std::map<std::pair<std::string, std::uint32_t>, Mutants> groups;
  for (const MutantResult& one : result.mutants) {
    if (!one.mutant.is_from_catalog() && !one.mutant.is_ignored()) {
      const FunctionSpan* function = function_of(one.mutant, result);
      groups[{one.mutant.file, function != nullptr ? function->span.begin : UINT32_MAX}].push_back(
          &one);
    }
  }
  return groups;
}

} // namespace

std::size_t Finding::count_distinct() const {
  std::set<std::uint64_t> seen;
  return static_cast<std::size_t>(std::ranges::count_if(mutants, [&](const MutantResult* one) {
    return one->optimised_code == 0 || seen.insert(one->optimised_code).second;
  }));
}

const MutantResult* Finding::witnessed() const {
  const auto found = std::ranges::find_if(mutants, &MutantResult::has_witness);
  return found != mutants.end() ? *found : nullptr;
}

std::vector<Finding> findings_of(const RunResult& result) {
  std::vector<Finding> findings;
  for (const MutantResult& one : result.mutants) {
    if (one.mutant.is_from_catalog() && is_undetected(one.status())) {
      findings.push_back({Gap::defect, {&one}});
    }
  }
  std::map<const FunctionSpan*, const MutantResult*> unchecked;
  for (const auto& [function, proof] : unchecked_functions(result)) {
    unchecked[function] = proof;
  }
  std::map<std::pair<Gap, std::string>, Mutants> project_wide;
  std::map<std::string, LineIndex> lines;
  for (const auto& [place, mutants] : by_function(result)) {
    const auto file = result.files.find(place.first);
    const FunctionSpan* function = function_of(mutants[0]->mutant, result);
    FunctionGaps gaps(mutants, file != result.files.end() ? &file->second : nullptr, findings);
    gaps.take_undone_hunks();
    if (function != nullptr) {
      const LineIndex& index = lines.try_emplace(place.first, file->second.text).first->second;
      gaps.take_function(*function, index.line_of(function->span.begin),
                         index.line_of(function->span.end - 1));
    }
    gaps.take_project_wide(project_wide);
    gaps.take_unchecked(unchecked[function]);
    gaps.take_branches();
    gaps.take_the_rest();
  }
  for (auto& [key, mutants] : project_wide) {
    put_best_first(mutants);
    findings.push_back({key.first, std::move(mutants)});
  }
  put_best_first(findings);
  return findings;
}

std::vector<const MutantResult*> ranked_survivors(const std::vector<Finding>& findings) {
  Mutants leads;
  Mutants others;
  for (const Finding& finding : findings) {
    leads.push_back(&finding.lead());
    others.insert(others.end(), finding.mutants.begin() + 1, finding.mutants.end());
  }
  leads.insert(leads.end(), others.begin(), others.end());
  return leads;
}

} // namespace assay
