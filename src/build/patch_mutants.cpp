#include "build/patch_mutants.h"

#include "rewrite/guard.h"
#include "rewrite/tokens.h"
#include "support/regex.h"

#include <algorithm>

namespace assay {
namespace {

/// A guard shows that its function's body can be copied.
const Hook* guard_around(const std::vector<Edit>& edits, const Plan& plan) {
  const std::string& file = edits.at(0).file;
  if (!plan.hooks.contains(file) || plan.copied_files.contains(file)) {
    return nullptr;
  }
  const std::vector<Hook>& hooks = plan.hooks.at(file);
  const auto guard = std::ranges::find_if(hooks, [&](const Hook& hook) {
    return hook.role == HookRole::guard && std::ranges::all_of(edits, [&](const Edit& edit) {
             return edit.file == file && hook.span.contains(edit.span());
           });
  });
  return guard != hooks.end() ? &*guard : nullptr;
}

/// The names that may expand to `__LINE__` or `__COUNTER__`, whose values a copy would change.
std::set<std::string> names_of_places(const Inventory& inventory) {
  std::set<std::string> names{"__LINE__", "__COUNTER__"};
  const Regex place = search_for("__LINE__|__COUNTER__");
  if (std::ranges::any_of(inventory, [&](const auto& file) {
        return file.second.is_code && place.matches(file.second.content);
      })) {
    const Regex definition = search_for(R"(#\s*define\s+(\w+))");
    for (const auto& [name, file] : inventory) {
      std::ranges::move(definition.find_all(file.is_code ? file.content : ""),
                        std::inserter(names, names.end()));
    }
  }
  return names;
}

bool adds_one_of(const std::set<std::string>& names, const std::string& before,
                 const std::string& after) {
  const std::vector<CodeToken> known = tokens_of(before);
  return std::ranges::any_of(tokens_of(after), [&](const CodeToken& token) {
    return names.contains(std::string(token.text)) && std::ranges::count(known, token) == 0;
  });
}

/// Nothing unless a second body of one function does just what the edits do.
std::optional<Hook> switch_for(const std::vector<Edit>& edits, const ParseResult& parsed,
                               const std::set<std::string>& places) {
  const Hook* guard = guard_around(edits, parsed.plan);
  if (guard == nullptr) {
    return std::nullopt;
  }
  const std::string& file = edits[0].file;
  const auto [begin, end] = guard->span;
  const std::string before = parsed.texts.at(file).substr(begin, end - begin);
  const std::string after = apply_edits(edits, file, before, begin);
  const std::set<std::uint32_t>& line_numbers = parsed.plan.line_numbers.at(file);
  const bool moves_line_number =
      line_numbers.lower_bound(end) != line_numbers.end() &&
      std::ranges::count(before, '\n') != std::ranges::count(after, '\n');
  return moves_line_number || adds_one_of(places, before, after) ? std::nullopt
                                                                 : second_body(*guard, after);
}

void add_patch(Mutant mutant, ParseResult& parsed, const std::set<std::string>& places) {
  std::optional<Hook> hook = switch_for(mutant.edits, parsed, places);
  const char* why_alone =
      mutant.is_from_catalog() ? "it is an entry of the catalog" : "it takes back a hunk";
  if (hook) {
    hook->mutant = static_cast<std::uint32_t>(parsed.plan.mutants.size());
    parsed.plan.hooks.at(mutant.edits[0].file).push_back(std::move(*hook));
  }
  // No parse has shown which variables the new code uses.
  parsed.plan.mutants.push_back({.mutant = std::move(mutant),
                                 .built_alone_because = hook ? "" : why_alone,
                                 .shares_state = true});
}

} // namespace

void add_patches(Planned& planned, std::vector<Mutant> patches) {
  if (patches.empty()) {
    return;
  }
  const WorkCopy& copy = planned.workspace->copy();
  const std::set<std::string> places = names_of_places(planned.workspace->project().inventory);
  for (Mutant& patch : patches) {
    for (const std::string& name : edited_files(patch)) {
      planned.parsed.texts.try_emplace(name, copy.original_text(name));
    }
    add_patch(std::move(patch), planned.parsed, places);
  }
  planned.points = PointTable(planned.plan(), copy.folder() / "points");
}

} // namespace assay
