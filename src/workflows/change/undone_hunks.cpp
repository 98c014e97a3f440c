#include "workflows/change/undone_hunks.h"

#include "build/patch_mutants.h"
#include "defects/hunk_kinds.h"
#include "rewrite/mutant_ids.h"
#include "rewrite/noise_names.h"
#include "rewrite/suppression.h"
#include "support/hash.h"
#include "support/mapped.h"

#include <algorithm>
#include <deque>

namespace assay {
namespace {

/// The lines before the change in the place of those after it, less the tokens at either end that
/// are written alike on both sides.
Edit edit_that_undoes(const std::string& file, const TokenChanges& changes,
                      const TokenChange& change) {
  const std::string now = changes.after.text_in(change.lines_after);
  const std::string earlier = changes.before.text_in(change.lines_before);
  const Span gaps = with_gaps(changes.after, change.after);
  const Span own =
      change.after.size() > 0 ? span_of(change.after.in(changes.after)) : Span{gaps.end, gaps.end};
  const auto clamped = [&](std::uint32_t offset) -> std::size_t {
    return std::clamp(offset, change.lines_after.begin, change.lines_after.end) -
           change.lines_after.begin;
  };
  std::size_t head = 0;
  while (head < std::min(clamped(own.begin), earlier.size()) && now[head] == earlier[head]) {
    ++head;
  }
  std::size_t tail = 0;
  while (tail < std::min(now.size() - clamped(own.end), earlier.size() - head) &&
         now[now.size() - tail - 1] == earlier[earlier.size() - tail - 1]) {
    ++tail;
  }
  return {file, change.lines_after.begin + static_cast<std::uint32_t>(head),
          now.substr(head, now.size() - head - tail),
          earlier.substr(head, earlier.size() - head - tail)};
}

/// Whether every statement that these tokens are part of only logs or asserts.
bool is_only_noise(const IndexedFile& file, Stretch stretch, const MutationSettings& settings) {
  const auto ends_statement = [&](std::size_t at) {
    const std::string_view text = file.tokens[at].text;
    return text == ";" || text == "{" || text == "}";
  };
  std::size_t at = stretch.begin;
  while (at > 0 && !ends_statement(at - 1)) {
    --at;
  }
  for (bool is_noise = false; stretch.size() > 0 && at < stretch.end; ++at) {
    const CodeToken& token = file.tokens[at];
    const bool writes_errors =
        is_error_stream(token.text) ||
        (at + 2 < file.tokens.size() && is_error_stream(file.tokens[at + 2].text));
    is_noise = !ends_statement(at) &&
               (is_noise || writes_errors ||
                (token.is_word() && !noise_by_name(std::string(token.text), settings).empty()));
    if (!is_noise && at >= stretch.begin && computes(token)) {
      return false;
    }
  }
  return true;
}

class FileUndoer {
public:
  FileUndoer(const std::string& name, const TokenChanges& changes, const ParseResult& parsed)
      : name_(name), changes_(changes), parsed_(parsed),
        suppressions_(read_suppressions(name, changes.after.text)) {
    if (parsed.plan.functions.contains(name)) {
      functions_ = parsed.plan.functions.at(name);
    }
    for (const PlannedMutant& planned : parsed.plan.mutants) {
      if (planned.mutant.file == name && !planned.mutant.is_from_catalog() &&
          planned.mutant.operator_name != "function_body") {
        others_.push_back(&planned.mutant);
      }
    }
  }

  /// Without their ids.
  std::vector<Mutant> undone_hunks(const std::vector<HunkKind>& kinds) const {
    // In a function that was rewritten, the small hunks mostly follow from the large one.
    std::set<const FunctionSpan*> rewritten;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      if (kinds[i] == HunkKind::rewritten) {
        rewritten.insert(body_around(changes_.all[i]));
      }
    }
    std::vector<Mutant> mutants;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      const TokenChange& change = changes_.all[i];
      const FunctionSpan* function = body_around(change);
      const bool may_count = function != nullptr
                                 ? !rewritten.contains(function)
                                 : changes_a_definition(changes_, change, functions_);
      if (kinds[i] != HunkKind::behaviour || !may_count || !is_compiled(change)) {
        continue;
      }
      if (Mutant mutant = mutant_of(change, function); !is_ignored(change, mutant)) {
        mutants.push_back(std::move(mutant));
      }
    }
    return mutants;
  }

  std::set<std::uint32_t> lines_without_mutant(const std::vector<HunkKind>& kinds,
                                               const std::vector<Mutant>& undone) const {
    const LineIndex& index = changes_.after.lines;
    std::set<std::uint32_t> lines;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      for (const CodeToken& token : changes_.all[i].after.in(changes_.after)) {
        if (kinds[i] != HunkKind::cosmetic && computes(token)) {
          lines.insert(index.line_of(token.span.begin));
        }
      }
    }
    const auto strike_out = [&](const Mutant& mutant) {
      const Span edited = mutant.edits[0].span();
      lines.erase(lines.lower_bound(mutant.line),
                  lines.upper_bound(index.line_of(std::max(edited.end, edited.begin + 1) - 1)));
    };
    std::ranges::for_each(undone, strike_out);
    std::ranges::for_each(others_, [&](const Mutant* mutant) {
      if (!mutant->is_ignored()) {
        strike_out(*mutant);
      }
    });
    return lines;
  }

private:
  /// Null unless the change lies in one function, behind its parameters.
  const FunctionSpan* body_around(const TokenChange& change) const {
    const Span span = with_gaps(changes_.after, change.after);
    const FunctionSpan* function = function_around(functions_, span);
    const Tokens head = function != nullptr
                            ? changes_.after.tokens_in({function->span.begin, span.begin})
                            : Tokens();
    const bool is_behind = std::ranges::count(head, "{", &CodeToken::text) > 0 ||
                           std::ranges::count(head, ":", &CodeToken::text) > 0;
    return is_behind ? function : nullptr;
  }

  /// Only a hook shows that the compiler takes a branch of an `#if`.
  bool is_compiled(const TokenChange& change) const {
    const auto has_conditional = [](Tokens tokens) {
      return std::ranges::any_of(tokens, [](const CodeToken& token) {
        return token.in_directive && (token.text == "endif" || token.text == "defined" ||
                                      token.text == "ifdef" || token.text == "ifndef");
      });
    };
    if (has_conditional(change.before.in(changes_.before)) ||
        has_conditional(change.after.in(changes_.after))) {
      return false;
    }
    const std::optional<Span> branch =
        conditional_branch_around(changes_.after, change.after.begin);
    const auto hooks = parsed_.plan.hooks.find(name_);
    return !branch || (hooks != parsed_.plan.hooks.end() &&
                       std::ranges::any_of(hooks->second, [&](const Hook& hook) {
                         return branch->contains(hook.span);
                       }));
  }

  bool is_ignored(const TokenChange& change, const Mutant& mutant) const {
    const MutationSettings& settings = parsed_.input.settings;
    return std::ranges::any_of(
               suppressions_,
               [&](const auto& one) { return one.covers(mutant.line, {undo_operator}); }) ||
           (is_only_noise(changes_.before, change.before, settings) &&
            is_only_noise(changes_.after, change.after, settings)) ||
           has_only_noise_mutants(mutant.edits[0].span());
  }

  /// Constants and tables are ignored only because they would cost too many builds.
  bool has_only_noise_mutants(Span edited) const {
    bool has_any = false;
    for (const Mutant* other : others_) {
      if (edited.contains(other->edits[0].span())) {
        const std::string& reason = other->ignored_because;
        if (reason.empty() || reason == "compile-time constant" || reason == "data table") {
          return false;
        }
        has_any = true;
      }
    }
    return has_any;
  }

  Mutant mutant_of(const TokenChange& change, const FunctionSpan* function) const {
    const Edit edit = edit_that_undoes(name_, changes_, change);
    const IndexedFile& file = changes_.after;
    return {.operator_name = undo_operator,
            .file = name_,
            .line = file.lines.line_of(edit.offset),
            .column = file.lines.column_of(edit.offset),
            .function = function != nullptr ? function->name : "",
            .edits = {edit},
            .code_hash =
                code_hash_of(function != nullptr ? file.text_in(function->span) : edit.original),
            .vicinity = {.statement = change.lines_after}};
  }

  const std::string& name_;
  const TokenChanges& changes_;
  const ParseResult& parsed_;
  std::vector<Suppression> suppressions_;
  std::vector<FunctionSpan> functions_;
  std::vector<const Mutant*> others_;
};

void give_ids(std::vector<Mutant>& mutants) {
  const std::vector<std::string> ids = assign_ids(mapped(mutants, [](const Mutant& mutant) {
    const Edit& edit = mutant.edits[0];
    return hash_of_parts({undo_operator, mutant.file, mutant.function, code_hash_of(edit.original),
                          code_hash_of(edit.replacement)});
  }));
  for (std::size_t i = 0; i < ids.size(); ++i) {
    mutants[i].id = undo_id_prefix + ids[i];
  }
}

} // namespace

LinesByFile add_undone_hunks(Planned& planned, const Changes& changes) {
  const ParseResult& parsed = planned.parsed;
  std::vector<std::string> names;
  std::deque<TokenChanges> files;
  for (const FilePatch& patch : changes.patch.files) {
    if (!patch.is_deleted && parsed.input.selected.contains(patch.path) &&
        parsed.texts.contains(patch.path)) {
      const auto [before, after] = sides_of_file(patch, parsed.texts.at(patch.path));
      files.emplace_back(before, after);
      names.push_back(patch.path);
    }
  }
  const auto kinds = kinds_of_hunks(mapped(files, [](const TokenChanges& one) { return &one; }));
  const std::vector<std::string>& operators = parsed.input.settings.operators;
  const bool is_wanted = operators.empty() || std::ranges::count(operators, undo_operator) > 0;
  std::vector<Mutant> all;
  LinesByFile without_mutant;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const FileUndoer undoer(names[i], files[i], parsed);
    const std::vector<Mutant> undone =
        is_wanted ? undoer.undone_hunks(kinds[i]) : std::vector<Mutant>();
    if (auto lines = undoer.lines_without_mutant(kinds[i], undone); !lines.empty()) {
      without_mutant[names[i]] = std::move(lines);
    }
    all.insert(all.end(), undone.begin(), undone.end());
  }
  give_ids(all);
  add_patches(planned, std::move(all));
  return without_mutant;
}

} // namespace assay
