#include "reports/mutation/diff.h"

#include "support/line_index.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace assay {
namespace {

using Lines = std::vector<std::string>;

Lines lines_of(std::string_view text) {
  const std::vector<std::string_view> views = split_lines(text);
  return {views.begin(), views.end()};
}

std::size_t common_indentation(std::initializer_list<const Lines*> blocks) {
  std::size_t least = std::string::npos;
  for (const Lines* block : blocks) {
    for (const std::string& line : *block) {
      least = std::min(least, line.find_first_not_of(" \t"));
    }
  }
  return least;
}

/// Of edits whose lines touch each other. `text` is their file's.
Hunk hunk_of(const std::vector<Edit>& edits, std::string_view text, std::uint32_t first_line) {
  const std::size_t begin = text.substr(0, edits.front().offset).rfind('\n') + 1;
  const std::size_t last = edits.back().offset + edits.back().original.size();
  const std::string lines(text.substr(0, text.find('\n', last)).substr(begin));
  Hunk hunk{edits.front().file, first_line, lines_of(without_mark(lines))};
  hunk.added = lines_of(without_mark(apply_edits(edits, hunk.file, lines, begin)));
  return hunk;
}

/// An entry of the catalog repeats the lines around its change.
void drop_unchanged_lines(Hunk& hunk) {
  const auto have_lines = [&] { return !hunk.removed.empty() && !hunk.added.empty(); };
  for (; have_lines() && trim(hunk.removed.back()) == trim(hunk.added.back());
       hunk.added.pop_back()) {
    hunk.removed.pop_back();
  }
  for (; have_lines() && trim(hunk.removed.front()) == trim(hunk.added.front());
       ++hunk.first_line) {
    hunk.removed.erase(hunk.removed.begin());
    hunk.added.erase(hunk.added.begin());
  }
  if (hunk.added.size() == 1 && (trim(hunk.added[0]) == ";" || trim(hunk.added[0]).empty())) {
    hunk.added.clear(); // What a removed statement leaves behind only distracts.
  }
}

std::string render_hunk(const Hunk& hunk, std::string_view text, const DiffLook& look) {
  const LineIndex index(text);
  const auto between = [&](std::size_t first, std::size_t end) {
    const std::size_t begin = index.start_of(static_cast<std::uint32_t>(first));
    return lines_of(text.substr(begin, index.start_of(static_cast<std::uint32_t>(end)) - begin));
  };
  const std::size_t top =
      hunk.first_line - std::min<std::size_t>(look.context, hunk.first_line - 1);
  const std::size_t next = hunk.first_line + hunk.removed.size();
  const Lines above = between(top, hunk.first_line);
  const Lines below = between(next, next + look.context);
  const std::size_t indentation = common_indentation({&above, &hunk.removed, &hunk.added, &below});

  std::string rendered;
  const auto add = [&](const Lines& lines, std::size_t number, char sign) {
    for (std::size_t i = 0; i < std::min(lines.size(), look.most_lines); ++i) {
      const std::string code = fmt::format(
          "{} {}", sign, printable(lines[i].substr(std::min(indentation, lines[i].size()))));
      const std::string changed = sign == '-' ? look.style.red(code) : look.style.green(code);
      rendered += fmt::format(
          "{} {}\n",
          look.style.dim(fmt::format("{:>6}", number > 0 ? std::to_string(number + i) : "")),
          sign == ' ' ? code : changed);
    }
    if (lines.size() > look.most_lines) {
      rendered +=
          look.style.dim(fmt::format("       {} ({} more)", sign, lines.size() - look.most_lines)) +
          "\n";
    }
  };
  add(above, top, ' ');
  add(hunk.removed, hunk.first_line, '-');
  add(hunk.added, 0, '+');
  add(below, next, ' ');
  return rendered;
}

} // namespace

std::vector<Hunk> hunks_of(const Mutant& mutant, const TextOfFile& text_of) {
  std::vector<Edit> edits = mutant.edits;
  std::ranges::sort(edits, {}, [](const Edit& edit) { return std::tie(edit.file, edit.offset); });
  std::vector<Hunk> hunks;
  for (auto first = edits.begin(); first != edits.end();) {
    const std::string_view text = text_of(first->file);
    auto end = first + 1;
    while (end != edits.end() && end->file == first->file &&
           text.find('\n', end[-1].offset + end[-1].original.size()) >= end->offset) {
      ++end;
    }
    const std::uint32_t line =
        edits.size() == 1 ? mutant.line : LineIndex(text).line_of(first->offset);
    drop_unchanged_lines(hunks.emplace_back(hunk_of({first, end}, text, line)));
    first = end;
  }
  return hunks;
}

std::size_t indentation_of(const Hunk& hunk) {
  return common_indentation({&hunk.removed, &hunk.added});
}

std::string render_edits(const Mutant& mutant, const TextOfFile& text_of, const DiffLook& look) {
  std::string rendered;
  std::string file = mutant.file;
  for (const Hunk& hunk : hunks_of(mutant, text_of)) {
    if (std::exchange(file, hunk.file) != hunk.file) {
      rendered += "       " + look.style.dim(printable(hunk.file)) + "\n";
    }
    rendered += render_hunk(hunk, text_of(hunk.file), look);
  }
  return rendered;
}

TextOfFile texts_of(const RunResult& result) {
  return
      [&result](const std::string& file) -> std::string_view { return result.files.at(file).text; };
}

} // namespace assay
