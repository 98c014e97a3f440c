#include "reports/fuzz/fuzzing.h"

#include "fuzz/dictionary.h"
#include "reports/table.h"
#include "support/mapped.h"
#include "support/text.h"
#include "support/version.h"

#include <algorithm>

#include <fmt/format.h>

namespace assay {
namespace {

std::string input_in_brief(const std::string& input) {
  constexpr std::size_t longest = 200;
  return input.size() <= longest ? quoted_input(input)
                                 : fmt::format("{}... ({})", quoted_input(input.substr(0, longest)),
                                               count_of(input.size(), "byte"));
}

std::string render_failure(const FailureGroup& group, const Style& style) {
  constexpr std::size_t most_lines = 8;
  std::string text = fmt::format("{} {}\n", style.red(group.is_known ? "Still fails:" : "Failure:"),
                                 on_one_line(group.cause));
  text += labelled_row("  Shrunk", input_in_brief(group.shrunk)) +
          labelled_row(
              "  Found as",
              input_in_brief(group.input) +
                  (group.count > 1 ? ", and " + count_of(group.count - 1, "other input") : ""));
  text += group.is_unsteady
              ? "  It did not fail so when it was run again, and is not in the ledger.\n"
              : "";
  std::vector<std::string_view> lines = split_lines(trim(group.error));
  lines.resize(std::min(lines.size(), most_lines));
  for (const std::string_view line : lines) {
    text += line.empty() ? "" : style.dim(fmt::format("    {}", on_one_line(line))) + "\n";
  }
  return text + "\n";
}

std::string render_campaign(const FuzzResult& result, const Style& style) {
  std::string text;
  for (const FailureGroup& group : result.failures) {
    text += render_failure(group, style);
  }
  const bool has_generated = result.engine != "replay";
  text +=
      labelled_row("Campaign", on_one_line(result.name) +
                                   (has_generated ? fmt::format(", seed {}", result.seed) : "") +
                                   (result.engine == "libFuzzer" ? ", with libFuzzer" : ""));
  if (result.replayed > 0 || !has_generated) {
    text += labelled_row("Replayed", fmt::format("{} from the ledger: {} still failing",
                                                 count_of(result.replayed, "input"),
                                                 with_commas(result.still_failing)));
  }
  if (has_generated) {
    text += labelled_row(
        "Inputs", fmt::format("{} accepted, {} rejected, {} failed", with_commas(result.accepted),
                              with_commas(result.rejected), with_commas(result.failed)));
  }
  const bool is_kept = !std::ranges::all_of(result.failures, &FailureGroup::is_unsteady);
  text += labelled_row("Failures",
                       result.failures.empty()
                           ? "none"
                           : count_of(result.failures.size(), "cause") +
                                 (is_kept ? ", kept in " + on_one_line(result.ledger) : ""));
  return text;
}

OrderedJson json_of(const FailureGroup& group, const std::string& campaign) {
  return {{"input", group.input},
          {"shrunk", group.shrunk},
          {"input_hex", to_hex(group.input)},
          {"shrunk_hex", to_hex(group.shrunk)},
          {"cause", group.cause},
          {"error", group.error},
          {"count", group.count},
          {"known", group.is_known},
          {"unsteady", group.is_unsteady},
          {"campaign", campaign}};
}

OrderedJson json_of_counts(const FuzzResult& result) {
  return {{"seed", result.seed},         {"accepted", result.accepted},
          {"rejected", result.rejected}, {"failed", result.failed},
          {"replayed", result.replayed}, {"still_failing", result.still_failing}};
}

} // namespace

std::string render_fuzzing(const std::vector<FuzzResult>& campaigns, const Style& style) {
  const std::vector<std::string> parts =
      mapped(campaigns, [&](const FuzzResult& one) { return render_campaign(one, style); });
  return join(parts, "\n");
}

OrderedJson json_of_fuzzing(const std::vector<FuzzResult>& campaigns) {
  FuzzResult total{.seed = campaigns.at(0).seed};
  OrderedJson failures = OrderedJson::array();
  OrderedJson each = OrderedJson::array();
  for (const FuzzResult& one : campaigns) {
    for (const auto count : {&FuzzResult::accepted, &FuzzResult::rejected, &FuzzResult::failed,
                             &FuzzResult::replayed, &FuzzResult::still_failing}) {
      total.*count += one.*count;
    }
    total.warnings.insert(total.warnings.end(), one.warnings.begin(), one.warnings.end());
    for (const FailureGroup& group : one.failures) {
      failures.push_back(json_of(group, one.name));
    }
    each.push_back({{"name", one.name}, {"engine", one.engine}, {"ledger", one.ledger}});
    each.back().update(json_of_counts(one));
  }
  OrderedJson document{{"schema", json_schema_version}};
  document.update(json_of_counts(total));
  document.update({{"failures", failures}, {"warnings", total.warnings}, {"campaigns", each}});
  return document;
}

} // namespace assay
