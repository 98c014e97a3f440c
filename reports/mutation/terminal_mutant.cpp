// The terminal's views of single mutants: `list` and `show`.
#include "reports/mutation/diff.h"
#include "reports/mutation/terminal.h"
#include "reports/mutation/trail.h"
#include "reports/mutation/wording.h"
#include "support/mapped.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {
namespace {

std::string code_in_brief(std::string_view code) {
  const std::string brief = in_brief(code, 40);
  return brief.empty() ? "(nothing)" : printable(brief);
}

std::string field(std::string_view label, std::string_view text) {
  return text.empty() ? "" : fmt::format("{:<12}{}\n", label, printable(text));
}

std::string render_verdict(const RunResult& result, const MutantResult& one,
                           const std::optional<Trail>& trail) {
  const std::vector<std::string> reached =
      mapped(one.exposure.reached_by, [&](TestIndex test) { return result.tests[test]; });
  return field("Status", name_of(one.status())) +
         field("Why",
               trail ? join(describe_trail(*trail), "\n" + std::string(12, ' ')) : why(one)) +
         field("Killed by", some_of(one.verdict.killed_by, 20)) +
         field("Reached by", some_of(reached, 20));
}

} // namespace

std::string render_heading(const Mutant& mutant, const Style& style) {
  return fmt::format(
      "{}  {}  {}{}",
      style.bold(fmt::format("{}:{}:{}", printable(mutant.file), mutant.line, mutant.column)),
      printable(mutant.id), printable(kind_of(mutant)),
      mutant.function.empty() ? "" : "  in " + printable(mutant.function));
}

std::string render_in_brief(const Mutant& mutant) {
  return fmt::format("{}  {}:{}:{}  {}  {}  ->  {}", printable(mutant.id), printable(mutant.file),
                     mutant.line, mutant.column, printable(kind_of(mutant)),
                     code_in_brief(mutant.edits.at(0).original),
                     code_in_brief(mutant.edits[0].replacement));
}

std::string render_listing(const RunResult& result, const Style& style) {
  std::string text;
  std::size_t counted = 0;
  for (const MutantResult& one : result.mutants) {
    const Mutant& mutant = one.mutant;
    const std::string line = render_in_brief(mutant);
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
                         const Style& style, const std::optional<Trail>& trail) {
  std::string text = render_heading(mutant.mutant, style) + "\n\n";
  text += render_edits(mutant.mutant, texts_of(result), {style, 3}) + "\n";
  text += decided || mutant.mutant.is_ignored() ? render_verdict(result, mutant, trail)
                                                : field("Status", "not run yet");
  return text + field("Judgment", mutant.is_judged_equivalent() ? "" : describe_judgment(mutant)) +
         field("Evidence", mutant.mutant.evidence) + field("Simulates", mutant.mutant.simulates) +
         field("Source", mutant.mutant.source) + field("Group", mutant.mutant.group) +
         field("Built alone", mutant.built_alone_because) +
         field("Reproduce",
               mutant.mutant.is_ignored() ? "" : reproduce_command(mutant.mutant, result.suites)) +
         field("Witness", mutant.witness ? describe_witness(*mutant.witness) : "") +
         (mutant.has_witness() ? "\n" + printable(mutant.witness->test) : "");
}

} // namespace assay
