// SARIF 2.1.0, for code scanning: a result for each undetected mutant, the most valuable first.
#include "analysis/findings.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/json.h"
#include "reports/mutation/position.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/wording.h"
#include "support/mapped.h"
#include "support/text.h"
#include "support/version.h"

#include <fmt/format.h>

#include <array>
#include <cctype>

namespace assay {
namespace {

/// GitHub keeps no more than these, and refuses a file with several times as many.
constexpr std::size_t most_results = 5000;
constexpr std::size_t most_locations = 100;

std::string uri_of(std::string_view path) {
  std::string uri;
  for (const char letter : path) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = std::isalnum(byte) != 0 || contains("/-._~", {&letter, 1});
    uri += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

/// In a message, braces mark arguments and `[text](target)` is a link.
OrderedJson message_of(std::string_view text) {
  return {{"text", replace_all(replace_all(replace_all(text, "{", "{{"), "}", "}}"), "](", "] (")}};
}

std::string rule_of(const Mutant& mutant) {
  if (mutant.is_from_catalog()) {
    return "catalog/" + mutant.id;
  }
  return mutant.pattern.empty() ? mutant.operator_name : "pattern/" + mutant.pattern;
}

class SarifWriter {
public:
  explicit SarifWriter(const Review& review) : review_(review), remarks_(review) {}

  OrderedJson run() {
    std::vector<Finding> survivors = review_.every_survivor();
    const std::size_t count = survivors.size();
    survivors.resize(review_.most_survivors ? std::min(count, most_results) : count);
    const OrderedJson results =
        mapped(survivors, [&](const Finding& one) { return result_of(one.lead()); });
    OrderedJson run{
        {"tool",
         {{"driver", {{"name", "assay"}, {"version", assay_version()}, {"rules", rules_}}}}},
        {"columnKind", "utf16CodeUnits"},
        {"results", results},
        {"properties",
         {{"score", json_of_score(review_.result)}, {"summary", summary_of(review_)}}}};
    if (const std::size_t left_out = count - survivors.size(); left_out > 0) {
      note_left_out(run, left_out);
    }
    return run;
  }

private:
  static void note_left_out(OrderedJson& run, std::size_t count) {
    const std::string text =
        fmt::format("Left out: {}, since GitHub keeps only {} results. --all gives every one.",
                    count_of(count, "undetected mutant"), with_commas(most_results));
    run["properties"]["summary"].push_back(text);
    run["properties"]["leftOut"] = count;
    const OrderedJson notice{{"level", "warning"}, {"message", message_of(text)}};
    run["invocations"].push_back({{"executionSuccessful", true},
                                  {"toolExecutionNotifications", OrderedJson::array({notice})}});
  }

  std::size_t rule_index(const Mutant& mutant) {
    const auto [known, is_new] = rule_indexes_.try_emplace(rule_of(mutant), rules_.size());
    if (is_new) {
      const std::string title = fmt::format("Undetected mutant: {}", kind_of(mutant));
      const std::string story = mutant.simulates.empty()
                                    ? "The tests pass although this code is changed."
                                    : story_of(mutant);
      rules_.push_back(
          {{"id", known->first},
           {"shortDescription", message_of(title)},
           {"fullDescription", message_of(story)},
           {"help", message_of("Write a test that fails with this change. If no test could, "
                               "record that with 'assay judge ID --equivalent'.")}});
    }
    return known->second;
  }

  OrderedJson location_of(const Edit& edit) {
    const Positions& positions =
        positions_.try_emplace(edit.file, review_.result.files.at(edit.file).text).first->second;
    const TextPosition start = positions.at(edit.offset);
    const TextPosition end = positions.at(edit.offset + edit.original.size());
    return {{"physicalLocation",
             {{"artifactLocation",
               {{"uri", uri_of(review_.path_in_checkout + edit.file)}, {"uriBaseId", "%SRCROOT%"}}},
              {"region",
               {{"startLine", start.line},
                {"startColumn", start.column},
                {"endLine", end.line},
                {"endColumn", end.column}}}}}};
  }

  OrderedJson result_of(const MutantResult& one) {
    const Mutant& mutant = one.mutant;
    constexpr std::array levels{"error", "warning", "note"};
    OrderedJson result{
        {"ruleId", rule_of(mutant)},
        {"ruleIndex", rule_index(mutant)},
        {"level", level_of(one, levels)},
        {"message", message_of(remarks_.describe(one))},
        {"locations", OrderedJson::array({location_of(mutant.edits.front())})},
        // GitHub goes by the second alone. Its own, of the line, would merge mutants.
        {"partialFingerprints",
         {{"assayMutant/v1", mutant.id}, {"primaryLocationLineHash", mutant.id + ":1"}}},
        {"properties",
         {{"id", mutant.id},
          {"status", name_of(one.status())},
          {"why", name_of(cause_of(one))},
          {"evidence", mutant.evidence},
          {"reproduce", reproduce_command(mutant, review_.result.suites)}}}};
    for (const Edit& edit :
         std::span(mutant.edits).first(std::min(mutant.edits.size(), most_locations)).subspan(1)) {
      result["relatedLocations"].push_back(location_of(edit));
    }
    return result;
  }

  const Review& review_;
  Remarks remarks_;
  OrderedJson rules_ = OrderedJson::array();
  std::map<std::string, std::size_t> rule_indexes_;
  std::map<std::string, Positions> positions_;
};

} // namespace

std::string render_sarif(const Review& review) {
  return to_text({{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                              "sarif-schema-2.1.0.json"},
                  {"version", "2.1.0"},
                  {"runs", OrderedJson::array({SarifWriter(review).run()})}});
}

} // namespace assay
