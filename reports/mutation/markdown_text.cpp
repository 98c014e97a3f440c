#include "reports/mutation/markdown_text.h"

#include "reports/mutation/diff.h"
#include "reports/mutation/wording.h"
#include "support/text.h"

#include <algorithm>
#include <span>

namespace assay::markdown {
namespace {

std::string fence_for(std::string_view content, std::size_t least) {
  std::string fence(least, '`');
  while (contains(content, fence)) {
    fence += '`';
  }
  return fence;
}

} // namespace

// The word joiner keeps `@name`, `#12` and addresses from becoming links.
std::string text(std::string_view words) {
  std::string escaped;
  for (const char letter : on_one_line(in_brief(words, 600))) {
    escaped += contains("\\`*_[]<>|~&$!", {&letter, 1}) ? std::string{'\\', letter}
                                                        : std::string(1, letter);
    escaped += letter == '@' || letter == '#' ? "\u2060" : "";
  }
  return replace_all(replace_all(escaped, "://", ":\u2060//"), "www.", "www\u2060.");
}

std::string code(std::string_view words) {
  const std::string content = on_one_line(in_brief(words, 200));
  const char* padding = content.empty() || contains(content, "`") ? " " : "";
  return fmt::format("{0}{1}{2}{1}{0}", fence_for(content, 1), padding, content);
}

std::string code_cell(std::string_view words) {
  return replace_all(code(words), "|", "\\|");
}

std::string folded(const std::string& title, const std::string& body) {
  return body.empty()
             ? ""
             : fmt::format("<details><summary>{}</summary>\n\n{}\n</details>\n\n", title, body);
}

std::string and_more(std::size_t shown, std::size_t all) {
  return shown < all ? fmt::format("\nAnd {} more.\n", with_commas(all - shown)) : "";
}

std::string in_a_line(const Mutant& mutant) {
  return fmt::format("{} {}: {} to {}", code(fmt::format("{}:{}", mutant.file, mutant.line)),
                     code(mutant.id), code(in_brief(mutant.edits.at(0).original, 40)),
                     code(in_brief(mutant.edits[0].replacement, 40)));
}

std::string diff_of(const Mutant& mutant, const RunResult& result) {
  constexpr std::size_t most_lines = 6;
  const std::vector<Hunk> hunks = hunks_of(mutant, texts_of(result));
  std::string lines;
  for (const Hunk& hunk : std::span(hunks).first(std::min(hunks.size(), most_lines))) {
    lines += hunks.size() > 1
                 ? on_one_line(fmt::format("@@ {}:{} @@", hunk.file, hunk.first_line)) + "\n"
                 : "";
    const std::size_t indentation = indentation_of(hunk);
    for (const auto& [sign, side] : {std::pair('-', &hunk.removed), std::pair('+', &hunk.added)}) {
      for (const std::string& line : std::span(*side).first(std::min(side->size(), most_lines))) {
        lines += fmt::format("{} {}\n", sign,
                             on_one_line(line.substr(std::min(indentation, line.size()), 200)));
      }
      lines += side->size() > most_lines
                   ? fmt::format("{} ({} more lines)\n", sign, side->size() - most_lines)
                   : "";
    }
  }
  return block("diff", lines);
}

std::string block(std::string_view language, const std::string& lines) {
  return fmt::format("{0}{1}\n{2}{0}\n", fence_for(lines, 3), language, lines);
}

std::string grid(const Table& rows) {
  std::string lines;
  for (const std::vector<std::string>& row : rows) {
    for (const std::string& cell : row) {
      lines += fmt::format("| {} ", text(cell));
    }
    lines += "|\n";
    for (std::size_t column = 0; &row == &rows.front() && column < row.size(); ++column) {
      lines +=
          fmt::format("{}{}", column == 0 ? "|---" : "|--:", column + 1 == row.size() ? "|\n" : "");
    }
  }
  return lines;
}

} // namespace assay::markdown
