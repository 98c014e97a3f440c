#include "reports/mutation/patch.h"

#include "support/line_index.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace assay {
namespace {

constexpr std::size_t context = 3;

/// With their line ends.
std::vector<std::string_view> whole_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::string marked(char sign, std::span<const std::string_view> lines) {
  std::string text;
  for (const std::string_view line : lines) {
    text += fmt::format("{}{}{}", sign, line,
                        line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  }
  return text;
}

/// git takes a C string for an unusual name, and a tab as the end of one that has a space.
std::string name_in_header(const std::string& path) {
  if (path.find_first_of("\"\\\n\t\r") == std::string::npos) {
    return contains(path, " ") ? path + "\t" : path;
  }
  std::string text = "\"";
  for (const char letter : path) {
    text += contains("\"\\\n\t\r", {&letter, 1}) ? fmt::format("\\{:03o}", letter)
                                                 : std::string(1, letter);
  }
  return text + "\"";
}

/// `before` and `after` begin and end with the context. `shift` is how far earlier hunks have moved
/// it.
std::string hunk_between(std::string_view before, std::string_view after, std::size_t first_line,
                         std::ptrdiff_t& shift) {
  const std::vector<std::string_view> old_lines = whole_lines(before);
  const std::vector<std::string_view> new_lines = whole_lines(after);
  const auto head =
      static_cast<std::size_t>(std::ranges::mismatch(old_lines, new_lines).in1 - old_lines.begin());
  std::size_t tail = 0;
  while (head + tail < std::min(old_lines.size(), new_lines.size()) &&
         old_lines[old_lines.size() - 1 - tail] == new_lines[new_lines.size() - 1 - tail]) {
    ++tail;
  }
  const std::span<const std::string_view> old_span = old_lines;
  const std::string text =
      fmt::format("@@ -{},{} +{},{} @@\n", first_line, old_lines.size(),
                  static_cast<std::ptrdiff_t>(first_line) + shift, new_lines.size()) +
      marked(' ', old_span.first(head)) +
      marked('-', old_span.subspan(head, old_lines.size() - head - tail)) +
      marked('+', std::span(new_lines).subspan(head, new_lines.size() - head - tail)) +
      marked(' ', old_span.last(tail));
  shift += std::ssize(new_lines) - std::ssize(old_lines);
  return text;
}

std::string hunks_for(std::vector<Edit> edits, std::string_view text) {
  const LineIndex index(text);
  const auto first_line = [&](const Edit& edit) {
    return index.line_of(edit.offset) -
           std::min<std::uint32_t>(context, index.line_of(edit.offset) - 1);
  };
  const auto end_line = [&](const Edit& edit) {
    return index.line_of(edit.offset + edit.original.size()) + 1 +
           static_cast<std::uint32_t>(context);
  };
  std::ranges::sort(edits, {}, &Edit::offset);
  std::string hunks;
  std::ptrdiff_t shift = 0;
  for (auto first = edits.begin(), end = first; first != edits.end(); first = end) {
    for (++end; end != edits.end() && first_line(*end) <= end_line(end[-1]); ++end) {
    }
    const std::size_t begin = index.start_of(first_line(*first));
    const std::string before(text.substr(begin, index.start_of(end_line(end[-1])) - begin));
    const std::string after = apply_edits({first, end}, first->file, before, begin);
    hunks += hunk_between(before, after, first_line(*first), shift);
  }
  return hunks;
}

} // namespace

// Without a `diff --git` line: with one, git would take the paths from the repository's root, and
// silently skip the patch of a project in a folder of it.
std::string render_patch(const Mutant& mutant, const TextOfFile& text_of) {
  std::string patch;
  for (const std::string& file : edited_files(mutant)) {
    std::vector<Edit> edits = mutant.edits;
    std::erase_if(edits, [&](const Edit& edit) { return edit.file != file; });
    patch += fmt::format("--- {}\n+++ {}\n{}", name_in_header("a/" + file),
                         name_in_header("b/" + file), hunks_for(edits, text_of(file)));
  }
  return patch;
}

} // namespace assay
