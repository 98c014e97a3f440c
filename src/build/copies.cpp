#include "build/copies.h"

#include "support/json.h"
#include "support/text.h"

#include <algorithm>

namespace assay {

ASSAY_SERIALIZABLE(Copies, texts, originals, rewritten, units)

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

using Pieces = std::set<std::string_view>;

/// Without directives and comments, which tools that join files often drop, and without short
/// lines.
Pieces telling_lines(std::string_view text) {
  constexpr std::size_t shortest = 10;
  Pieces lines;
  for (const std::string_view line : split_lines(text)) {
    if (const std::string_view code = trim(line);
        code.size() >= shortest && !contains("#/*", code.substr(0, 1))) {
      lines.insert(code);
    }
  }
  return lines;
}

Pieces words_in(const Pieces& lines) {
  Pieces words;
  for (const std::string_view line : lines) {
    for (std::size_t begin = 0; begin < line.size();) {
      const std::size_t end = std::min(line.find_first_of(" \t(){}[],;*&", begin), line.size());
      words.insert(line.substr(begin, end - begin));
      begin = end + 1;
    }
  }
  return words;
}

bool holds_most_of(const Pieces& pieces, const Pieces& wanted) {
  return 2 * std::ranges::count_if(wanted,
                                   [&](std::string_view one) { return pieces.contains(one); }) >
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
  unit.link.clear();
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
  const Pieces lines = telling_lines(text);
  const Pieces words = words_in(lines);
  for (const std::string& name : others) {
    const Pieces wanted = telling_lines(input.texts.at(name));
    const bool is_joined = holds_most_of(lines, wanted);
    if (!is_joined && !(is_source_file(name) && holds_most_of(words, words_in(wanted)))) {
      continue;
    }
    copies.texts[generated] = text;
    if (!is_joined) {
      copies.rewritten.insert(name);
    }
    if (copies.originals.insert(name).second && !plan.read_by.contains(name)) {
      copies.units.push_back(unit_for(name, generated, input));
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
