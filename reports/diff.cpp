#include "reports/diff.h"

#include "support/line_index.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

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

} // namespace

Hunk hunk_of(const Edit& edit, const std::string& text) {
  const LineIndex index(text);
  const std::uint32_t first = index.line_of(edit.offset);
  const std::size_t begin = index.start_of(first);
  const std::size_t end = index.start_of(index.line_of(edit.offset + edit.original.size()) + 1);
  std::string lines = text.substr(begin, end - begin);
  Hunk hunk{first, lines_of(lines)};
  hunk.added = lines_of(lines.replace(edit.offset - begin, edit.original.size(), edit.replacement));
  return hunk;
}

std::string render_diff(const Edit& edit, const std::string& text, const DiffLook& look) {
  Hunk hunk = hunk_of(edit, text);
  if (hunk.added.size() == 1 && trim(hunk.added[0]) == ";") {
    hunk.added.clear(); // What a removed statement leaves behind only distracts.
  }
  const LineIndex index(text);
  const auto between = [&](std::size_t first, std::size_t end) {
    const std::size_t begin = index.start_of(static_cast<std::uint32_t>(first));
    return lines_of(std::string_view(text).substr(
        begin, index.start_of(static_cast<std::uint32_t>(end)) - begin));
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

} // namespace assay
