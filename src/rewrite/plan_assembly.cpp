#include "rewrite/plan_assembly.h"

#include "helper/compiler_line.h"
#include "rewrite/guard.h"
#include "rewrite/mutant_ids.h"
#include "rewrite/suppression.h"
#include "rewrite/tokens.h"
#include "support/hash.h"
#include "support/line_index.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace assay {
namespace {

bool lies_in(const std::set<Span>& spans, Span span) {
  return std::any_of(spans.begin(), spans.upper_bound({span.begin, UINT32_MAX}),
                     [&](Span outer) { return outer.contains(span); });
}

class FileAssembler {
public:
  FileAssembler(const std::string& name, const Findings& all, const PlanInput& input, Plan& plan,
                std::vector<std::string>& keys)
      : name_(name), text_(input.texts.at(name)), lines_(text_),
        suppressions_(read_suppressions(name, text_)), found_(all.files.at(name)), all_(all),
        input_(input), plan_(plan), keys_(keys) {}

  void add_coverage_hooks() {
    std::vector<Hook>& hooks = plan_.hooks[name_];
    std::set<std::uint32_t> counted;
    for (const auto& [site, visit] : found_.sites) {
      for (const Hook& hook : visit.coverage_hooks) {
        if (!is_frozen(found_, hook)) {
          hooks.push_back(hook);
          counted.insert(hook.counts_line ? lines_.line_of(hook.span.begin) : 0);
        }
      }
    }
    std::erase_if(hooks, [&](const Hook& hook) {
      return hook.role == HookRole::line && !counted.contains(lines_.line_of(hook.span.begin));
    });
  }

  void add_mutants() {
    std::vector<const Candidate*> candidates;
    const auto gather = [&](const auto& sites) {
      for (const auto& [site, visit] : sites) {
        for (const Candidate& candidate : visit.candidates) {
          if (candidate.is_label) {
            labels_.emplace(candidate.edited, &candidate);
          } else {
            candidates.push_back(&candidate);
          }
        }
      }
    };
    gather(found_.sites);
    gather(found_.pattern_sites);
    std::ranges::stable_sort(candidates, {}, [](const Candidate* c) { return c->edited.begin; });
    // Two operators can arrive at one edit, as `return -1` to `return 0` shows.
    std::set<std::pair<Span, std::string>> edits;
    std::set<std::pair<Span, std::string>> of_patterns;
    for (const Candidate* candidate : candidates) {
      if (candidate->operator_name == pattern_operator && is_wanted(*candidate)) {
        of_patterns.insert(least_edit_of(*candidate));
      }
    }
    for (const Candidate* candidate : candidates) {
      // A pattern drops a guard by rewriting the whole condition, and says more about it.
      const bool is_a_pattern_too =
          candidate->operator_name == "operand" && of_patterns.contains(least_edit_of(*candidate));
      if (is_wanted(*candidate) && !is_a_pattern_too &&
          edits.emplace(candidate->edited, candidate->replacement).second) {
        add_mutant(*candidate);
      }
    }
  }

private:
  static bool is_frozen(const FileFindings& file, const Hook& hook) {
    // A hook after a brace is as much inside the macro's argument as the brace is.
    return file.frozen.contains(hook.span.begin - (hook.form == HookForm::entry ? 1 : 0));
  }

  /// Without what it leaves as it is at either end.
  std::pair<Span, std::string> least_edit_of(const Candidate& candidate) const {
    Span span = candidate.edited;
    std::string_view text = candidate.replacement;
    for (; span.begin < span.end && text.ends_with(text_[span.end - 1]); --span.end) {
      text.remove_suffix(1);
    }
    for (; span.begin < span.end && text.starts_with(text_[span.begin]); ++span.begin) {
      text.remove_prefix(1);
    }
    return {span, std::string(text)};
  }

  /// Null for a mutant that is generic.
  const Pattern* pattern_of(const Candidate& candidate) const {
    std::string id = candidate.pattern;
    for (auto [label, end] = labels_.equal_range(candidate.edited); label != end && id.empty();
         ++label) {
      const Candidate& named = *label->second;
      if (named.operator_name == candidate.operator_name &&
          (named.variant.empty() || named.variant == candidate.variant)) {
        id = named.pattern;
      }
    }
    const std::vector<Pattern>& patterns = input_.settings.patterns;
    const auto found = std::ranges::find(patterns, id, &Pattern::id);
    return found != patterns.end() ? &*found : nullptr;
  }

  bool is_wanted(const Candidate& candidate) const {
    const std::vector<std::string>& wanted = input_.settings.operators;
    return wanted.empty() || std::ranges::count(wanted, candidate.operator_name) > 0 ||
           pattern_of(candidate) != nullptr;
  }

  void describe(const Candidate& candidate, Mutant& mutant) {
    if (const Pattern* pattern = pattern_of(candidate)) {
      mutant.evidence = pattern->evidence();
      mutant.pattern = pattern->id;
      mutant.simulates = pattern->simulates;
      mutant.source = pattern->source;
    }
    if (const FunctionSpan* function = function_around(plan_.functions[name_], candidate.edited)) {
      const auto [begin, end] = function->span;
      std::string& hash = code_hashes_[begin];
      hash = hash.empty() ? code_hash_of(text_.substr(begin, end - begin)) : hash;
      mutant.code_hash = hash;
    }
  }

  std::string why_ignored(const Candidate& candidate, std::uint32_t line) const {
    const auto [begin, end] = candidate.edited;
    const MutantKind kind{candidate.operator_name, text_.substr(begin, end - begin),
                          candidate.replacement};
    for (const Suppression& suppression : suppressions_) {
      if (suppression.covers(line, kind) ||
          (pattern_of(candidate) != nullptr && suppression.covers(line, {pattern_operator}))) {
        return suppression.reason.empty() ? "comment" : "comment: " + suppression.reason;
      }
    }
    for (const auto& [span, filter] : found_.noise) {
      if (span.contains(candidate.edited)) {
        return filter;
      }
    }
    return candidate.ignored_because;
  }

  void add_mutant(const Candidate& candidate) {
    const auto [begin, end] = candidate.edited;
    PlannedMutant planned{
        .mutant = {.operator_name = candidate.operator_name,
                   .file = name_,
                   .line = lines_.line_of(begin),
                   .column = lines_.column_of(begin),
                   .function = candidate.function,
                   .edits = {{name_, begin, text_.substr(begin, end - begin),
                              candidate.replacement}},
                   .ignored_because = why_ignored(candidate, lines_.line_of(begin)),
                   .vicinity = candidate.vicinity},
        .shares_state = candidate.shares_state,
    };
    describe(candidate, planned.mutant);
    if (!planned.mutant.is_ignored()) {
      if (candidate.constness == Constness::none) {
        switch_in_place(candidate, planned);
      } else if (!switch_where_read(candidate, planned)) {
        build_or_ignore_constant(candidate, planned);
      }
    }
    keys_.push_back(hash_of_parts({name_, candidate.function, candidate.context,
                                   candidate.operator_name, candidate.variant}));
    plan_.mutants.push_back(std::move(planned));
  }

  void add_switch(const std::string& file, Hook hook) {
    hook.mutant = static_cast<std::uint32_t>(plan_.mutants.size());
    plan_.hooks[file].push_back(std::move(hook));
  }

  /// Copies go on the line where their hook begins.
  bool can_be_copied(const Candidate& candidate) const {
    const std::uint32_t begin = candidate.hook->span.begin;
    const std::uint32_t end =
        std::max({candidate.hook->span.end, candidate.edited.end, candidate.copied_end});
    const auto any_from = [&](const std::set<std::uint32_t>& offsets, std::size_t start) {
      const auto next = offsets.lower_bound(static_cast<std::uint32_t>(start));
      return next != offsets.end() && *next < end;
    };
    return !any_from(found_.counters, begin) &&
           !any_from(found_.line_numbers, lines_.start_of(lines_.line_of(begin) + 1));
  }

  void switch_in_place(const Candidate& candidate, PlannedMutant& planned) {
    if (!candidate.hook) {
      planned.built_alone_because = candidate.built_alone_because;
    } else if (is_frozen(found_, *candidate.hook)) {
      planned.built_alone_because = "a macro turns it into a string or pastes it";
    } else if (lies_in(found_.checked_at_compile_time, candidate.edited)) {
      planned.built_alone_because = "a static_assert evaluates it";
    } else if ((candidate.hook->form == HookForm::value || candidate.copied_end > 0) &&
               !can_be_copied(candidate)) {
      planned.built_alone_because = "a copy would change its __COUNTER__ or __LINE__";
    } else {
      planned.runs_at_compile_time = lies_in(found_.evaluated_at_compile_time, candidate.edited);
      Hook hook = *candidate.hook;
      if (!can_be_copied(candidate)) {
        hook.infection.clear();
      }
      add_switch(name_, std::move(hook));
    }
  }

  /// A constant that is only ever read at run time is switched at each of those reads.
  bool switch_where_read(const Candidate& candidate, PlannedMutant& planned) {
    const auto uses =
        candidate.constant ? all_.constants.find(*candidate.constant) : all_.constants.end();
    if (uses == all_.constants.end() || uses->second.must_stay_constant) {
      return false;
    }
    const auto is_out_of_reach = [&](const ConstantRead& read) {
      const FileFindings& file = all_.files.at(read.file);
      return file.frozen.contains(read.span.begin) ||
             lies_in(file.checked_at_compile_time, read.span) ||
             text_of(read).find('\n') != std::string::npos;
    };
    if (std::ranges::any_of(uses->second.reads, is_out_of_reach)) {
      return false;
    }
    for (const ConstantRead& read : uses->second.reads) {
      planned.runs_at_compile_time |=
          lies_in(all_.files.at(read.file).evaluated_at_compile_time, read.span);
      add_switch(read.file, {.role = HookRole::mutant,
                             .form = HookForm::value,
                             .span = read.span,
                             .code = fmt::format("(__typeof__({}))({})", text_of(read),
                                                 candidate.constant_value),
                             .in_constexpr = true});
    }
    return true;
  }

  std::string text_of(const ConstantRead& read) const {
    return input_.texts.at(read.file).substr(read.span.begin, read.span.end - read.span.begin);
  }

  void build_or_ignore_constant(const Candidate& candidate, PlannedMutant& planned) const {
    const ConstantScope scope = input_.settings.constants;
    const bool is_cheap = candidate.constness == Constness::scalar && is_source_file(name_);
    if (scope == ConstantScope::all || (scope == ConstantScope::sources && is_cheap)) {
      planned.built_alone_because = "the compiler evaluates it";
    } else {
      planned.mutant.ignored_because = "compile-time constant";
    }
  }

  const std::string& name_;
  const std::string& text_;
  LineIndex lines_;
  std::vector<Suppression> suppressions_;
  const FileFindings& found_;
  const Findings& all_;
  const PlanInput& input_;
  Plan& plan_;
  std::vector<std::string>& keys_;
  std::multimap<Span, const Candidate*> labels_;
  std::map<std::uint32_t, std::string> code_hashes_; ///< By where the function begins.
};

/// The uses of `__LINE__` that can change a test's outcome: all but those in `assert`.
std::set<std::uint32_t> deciding_line_numbers(const FileFindings& found, std::string_view text) {
  std::set<std::uint32_t> places = found.line_numbers;
  std::erase_if(places,
                [&](std::uint32_t offset) { return text.substr(offset).starts_with("assert("); });
  return places;
}

} // namespace

Plan assemble_plan(Findings findings, const PlanInput& input) {
  Plan plan;
  std::vector<std::string> keys;
  for (const auto& [name, defined] : findings.functions) {
    plan.functions[name].assign(defined.begin(), defined.end());
  }
  for (const auto& [name, found] : findings.files) {
    if (input.selected.contains(name)) {
      FileAssembler assembler(name, findings, input, plan, keys);
      assembler.add_coverage_hooks();
      assembler.add_mutants();
      plan.line_numbers[name] = deciding_line_numbers(found, input.texts.at(name));
    }
  }
  for (auto& [name, hooks] : plan.hooks) {
    std::set<std::uint32_t> not_to_copy = findings.files.at(name).counters;
    not_to_copy.insert(plan.line_numbers.at(name).begin(), plan.line_numbers.at(name).end());
    complete_guards(hooks, input.texts.at(name), not_to_copy);
  }
  std::vector<std::string> ids = assign_ids(keys);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    plan.mutants[i].mutant.id = std::move(ids[i]);
  }
  // One for each file, though each unit may name another cause.
  for (const auto& [file, warning] : std::map(findings.warnings.begin(), findings.warnings.end())) {
    plan.warnings.push_back(warning);
  }
  plan.read_by = std::move(findings.read_by);
  plan.exposing_data = std::move(findings.exposing_data);
  plan.tests = resolve_tests(std::move(findings.tests));
  for (const std::string& path : findings.inputs) {
    plan.inputs[path] = input.hash_of_file(path);
  }
  return plan;
}

} // namespace assay
