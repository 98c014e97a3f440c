#include "build/copies.h"

#include "support/json.h"
#include "support/text.h"

#include <algorithm>

namespace assay {

ASSAY_SERIALIZABLE(Copies, texts, originals, units)

namespace {

/// The longest first, since one text may hold another.
std::vector<std::string> candidates_in(const Workspace& workspace, const PlanInput& input) {
  const std::set<std::string> read = workspace.record().read_by_tools().value_or(input.selected);
  std::vector<std::string> names;
  std::ranges::copy_if(input.selected, std::back_inserter(names), [&](const std::string& name) {
    return read.contains(name) && !trim(input.texts.at(name)).empty();
  });
  std::ranges::stable_sort(names, std::greater(),
                           [&](const std::string& name) { return input.texts.at(name).size(); });
  return names;
}

/// Without directives and comments, which tools that join files often drop, and without short
/// lines.
std::set<std::string_view> telling_lines(std::string_view text) {
  constexpr std::size_t shortest = 10;
  std::set<std::string_view> lines;
  for (const std::string_view line : split_lines(text)) {
    if (const std::string_view code = trim(line);
        code.size() >= shortest && !contains("#/*", code.substr(0, 1))) {
      lines.insert(code);
    }
  }
  return lines;
}

bool holds_most_of(const std::set<std::string_view>& lines, std::string_view original) {
  const std::set<std::string_view> wanted = telling_lines(original);
  return 2 * std::ranges::count_if(wanted,
                                   [&](std::string_view line) { return lines.contains(line); }) >
         std::ssize(wanted);
}

/// With the flags of the unit that compiles the copy, or else of the first.
Unit unit_for(const std::string& name, const std::string& generated, const PlanInput& input) {
  const auto compiling = std::ranges::find(input.units, generated, &Unit::file);
  Unit unit = compiling != input.units.end() ? *compiling : input.units.at(0);
  if (unit.file.ends_with(".c")) {
    unit.flags.insert(unit.flags.end(), {"-x", "c"});
  }
  unit.file = (input.root / name).lexically_normal();
  unit.flags.insert(unit.flags.end(), {"-I", fs::path(generated).parent_path(), "-idirafter",
                                       input.root / "include"});
  unit.output.clear();
  return unit;
}

void look_into(const std::string& generated, const std::vector<std::string>& candidates,
               const PlanInput& input, const Plan& plan, Copies& copies) {
  std::string text = try_read_file(generated).value_or("");
  std::vector<std::string> others;
  for (const std::string& name : candidates) {
    if (const std::string& original = input.texts.at(name); contains(text, original)) {
      text = replace_all(text, original, "\n#include \"" + (input.root / name).native() + "\"\n");
      copies.originals.insert(name);
      copies.texts[generated] = text;
    } else {
      others.push_back(name);
    }
  }
  const std::set<std::string_view> lines = telling_lines(text);
  for (const std::string& name : others) {
    if (holds_most_of(lines, input.texts.at(name))) {
      copies.texts[generated] = text;
      if (copies.originals.insert(name).second && !plan.read_by.contains(name)) {
        copies.units.push_back(unit_for(name, generated, input));
      }
    }
  }
}

} // namespace

void Copies::add_to(PlanInput& input) const {
  input.copies = texts;
  input.units.insert(input.units.end(), units.begin(), units.end());
}

Copies known_copies(const WorkCopy& copy) {
  const Json stored = unpack(try_read_file(copy.folder() / "copies").value_or(""));
  return stored.is_object() ? stored.get<Copies>() : Copies();
}

Copies find_copies(const Workspace& workspace, const PlanInput& input, const Plan& plan) {
  const WorkCopy& copy = workspace.copy();
  const std::vector<std::string> candidates = candidates_in(workspace, input);
  Copies copies;
  for (const auto& [path, hash] : plan.inputs) {
    if (!candidates.empty() && relative_inside(path, copy.folder()) &&
        !copy.has(relative_to(path, copy.source()))) {
      look_into(path, candidates, input, plan, copies);
    }
  }
  if (!copies.originals.empty()) {
    write_file(copy.folder() / "copies", pack(copies));
  }
  return copies;
}

} // namespace assay
