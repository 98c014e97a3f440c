// The terminal's views of single mutants: `list` and `show`.
#include "reports/diff.h"
#include "reports/terminal.h"
#include "reports/wording.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {
namespace {

std::string in_brief(std::string_view code) {
  constexpr std::size_t longest = 40;
  std::string brief;
  for (const std::string_view line : split_lines(code)) {
    brief += (brief.empty() ? "" : " ") + std::string(trim(line));
  }
  if (brief.size() > longest) {
    std::size_t end = longest - 3;
    while ((static_cast<unsigned char>(brief[end]) & 0xC0) == 0x80) { // Inside a UTF-8 character.
      --end;
    }
    brief = brief.substr(0, end) + "...";
  }
  return brief.empty() ? "(nothing)" : printable(brief);
}

std::string field(std::string_view label, std::string_view text) {
  return text.empty() ? "" : fmt::format("{:<12}{}\n", label, printable(text));
}

std::string render_verdict(const RunResult& result, const MutantResult& one) {
  std::vector<std::string> reached;
  reached.reserve(one.exposure.reached_by.size());
  for (const TestIndex test : one.exposure.reached_by) {
    reached.push_back(result.tests[test]);
  }
  return field("Status", name_of(one.verdict.status)) +
         field("Why",
               is_undetected(one.verdict.status) ? why_undetected(one) : one.verdict.reason) +
         field("Killed by", join(one.verdict.killed_by, ", ")) +
         field("Reached by", some_of(reached, 20));
}

} // namespace

std::string render_heading(const Mutant& mutant, const Style& style) {
  return fmt::format(
      "{}  {}  {}{}",
      style.bold(fmt::format("{}:{}:{}", printable(mutant.file), mutant.line, mutant.column)),
      printable(mutant.id), mutant.operator_name,
      mutant.function.empty() ? "" : "  in " + printable(mutant.function));
}

std::string render_listing(const RunResult& result, const Style& style) {
  std::string text;
  std::size_t counted = 0;
  for (const MutantResult& one : result.mutants) {
    const Mutant& mutant = one.mutant;
    const std::string line =
        fmt::format("{}  {}:{}:{}  {}  {}  ->  {}", mutant.id, printable(mutant.file), mutant.line,
                    mutant.column, mutant.operator_name, in_brief(mutant.edits.at(0).original),
                    in_brief(mutant.edits[0].replacement));
    text +=
        (mutant.is_ignored()
             ? style.dim(fmt::format("{}  (ignored: {})", line, printable(mutant.ignored_because)))
             : line) +
        "\n";
    counted += mutant.is_ignored() ? 0 : 1;
  }
  return fmt::format("{}\n{:<16}{}\n{}", text, "Mutants", with_commas(counted),
                     render_left_out(result));
}

std::string render_shown(const RunResult& result, const MutantResult& mutant, bool decided,
                         const Style& style) {
  std::string text = render_heading(mutant.mutant, style) + "\n\n";
  for (const Edit& edit : mutant.mutant.edits) {
    text += render_diff(edit, result.files.at(edit.file).text, {style, 3}) + "\n";
  }
  text += decided || mutant.mutant.is_ignored() ? render_verdict(result, mutant)
                                                : field("Status", "not run yet");
  return text + field("Evidence", mutant.mutant.evidence) +
         field("Built alone", mutant.built_alone_because) +
         field("Reproduce",
               mutant.mutant.is_ignored() ? "" : reproduce_command(mutant.mutant, result.suites));
}

} // namespace assay
