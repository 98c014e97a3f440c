#include "workflows/fix_reduction.h"

#include "defects/entry_edits.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

using Edits = std::vector<Edit>;

/// Each costs up to two builds.
constexpr std::size_t most_edits_to_try = 16;

struct Attempt {
  Edits edits;
  Verdict verdict;

  bool builds() const { return verdict.status != Status::invalid; }
};

Attempt attempt(Edits edits, CatalogEditor& editor) {
  Verdict verdict = edits.empty() ? Verdict{Status::invalid} : editor.try_edits(edits);
  return {std::move(edits), std::move(verdict)};
}

const FunctionSpan* function_edited_by(const Edit& edit, CodeIndex& code) {
  return function_around(code.file(edit.file)->functions, edit.span());
}

/// A function, a field or a macro that the fix added does no harm if it stays, and other code may
/// have come to need it.
Edits without_removed_declarations(Edits edits, CodeIndex& code) {
  std::erase_if(edits, [&](const Edit& edit) {
    return function_edited_by(edit, code) == nullptr && tokens_of(edit.replacement).empty();
  });
  return edits;
}

/// Function by function, or else edit by edit, all that builds together.
Attempt most_that_builds(const Edits& edits, CatalogEditor& editor) {
  Attempt best{{}, {Status::invalid}};
  const auto try_to_add = [&](Edits more) {
    more.insert(more.begin(), best.edits.begin(), best.edits.end());
    Attempt next = attempt(std::move(more), editor);
    best = next.builds() ? next : best;
    return next.builds();
  };
  for (auto first = edits.begin(); first != edits.end();) {
    const FunctionSpan* function = function_edited_by(*first, editor.code());
    const auto end = std::find_if(first + 1, edits.end(), [&](const Edit& edit) {
      return function == nullptr || function_edited_by(edit, editor.code()) != function;
    });
    if (!try_to_add({first, end}) && end - first > 1) {
      std::for_each(first, end, [&](const Edit& edit) { try_to_add({edit}); });
    }
    first = end;
  }
  return best;
}

/// To ask that the part is harmless by itself keeps a half-undone fix, which fails for another
/// reason, from passing for the bug.
void drop_harmless(Attempt& kept, CatalogEditor& editor) {
  for (std::size_t i = kept.edits.size(); i-- > 0 && kept.edits.size() > 1;) {
    if (!is_detected(editor.try_edits({kept.edits[i]}).status)) {
      Edits others = kept.edits;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      if (Attempt rest = attempt(std::move(others), editor);
          rest.verdict.status == kept.verdict.status &&
          rest.verdict.killed_by == kept.verdict.killed_by) {
        kept = std::move(rest);
      }
    }
  }
}

ReducedFix reduce_edits(const UndoneFix& undone, CatalogEditor& editor) {
  const std::string first_obstacle = undone.obstacles.empty() ? "" : undone.obstacles[0];
  if (undone.edits.empty()) {
    return {.obstacle = first_obstacle.empty() ? "it changes no token of the code under test"
                                               : first_obstacle};
  }
  Attempt kept = attempt(undone.edits, editor);
  const std::string error = "undone, it does not compile: " + in_brief(kept.verdict.reason, 200);
  const Edits needed = without_removed_declarations(undone.edits, editor.code());
  if (!kept.builds() && needed.size() < undone.edits.size()) {
    kept = attempt(needed, editor);
  }
  const bool is_whole = kept.builds() && first_obstacle.empty();
  if (!kept.builds() && needed.size() > 1 && needed.size() <= most_edits_to_try) {
    kept = most_that_builds(needed, editor);
  }
  const bool is_caught = is_detected(kept.verdict.status);
  if (!is_whole && !is_caught) {
    return {.obstacle = first_obstacle.empty() ? error : first_obstacle,
            .does_not_build = first_obstacle.empty()};
  }
  if (is_caught && kept.edits.size() <= most_edits_to_try) {
    drop_harmless(kept, editor);
  }
  return {.edits = entry_edits_for(kept.edits, editor.code()),
          .caught_by = is_caught ? some_of(kept.verdict.killed_by, 1) : "",
          .dropped = undone.edits.size() + undone.obstacles.size() - kept.edits.size()};
}

/// Whether the tests pass if the same places get the code as the fix left it.
bool passes_when_fixed(const Edits& faulty, Edits fixed, CatalogEditor& editor) {
  std::erase_if(fixed, [&](const Edit& edit) {
    return std::ranges::none_of(faulty, [&](const Edit& other) {
      return other.file == edit.file && other.span().begin <= edit.span().end &&
             edit.span().begin <= other.span().end;
    });
  });
  return fixed.empty() || editor.try_edits(fixed).status == Status::survived;
}

/// The smallest with which a test fails, if the tests pass with the same code as the fix left it.
std::optional<ReducedFix> proven_transplant(const Transplants& transplants, CatalogEditor& editor) {
  Edits tried;
  for (const auto& [faulty, fixed] : transplants) {
    if (faulty.empty() || std::ranges::equal(faulty, tried, {}, &Edit::span, &Edit::span) ||
        !editor.has_passing_tests()) {
      continue;
    }
    tried = faulty;
    Attempt kept = attempt(faulty, editor);
    if (is_detected(kept.verdict.status) && passes_when_fixed(faulty, fixed, editor)) {
      Attempt reduced = kept;
      drop_harmless(reduced, editor);
      if (reduced.edits.size() < faulty.size() && passes_when_fixed(reduced.edits, fixed, editor)) {
        kept = std::move(reduced);
      }
      return ReducedFix{.edits = entry_edits_for(kept.edits, editor.code()),
                        .caught_by = some_of(kept.verdict.killed_by, 1),
                        .is_transplant = true};
    }
  }
  return std::nullopt;
}

} // namespace

ReducedFix reduce_fix(const UndoneFix& undone, CatalogEditor& editor) {
  const ReducedFix reduced = reduce_edits(undone, editor);
  return reduced.edits.empty() ? proven_transplant(undone.transplants, editor).value_or(reduced)
                               : reduced;
}

} // namespace assay
