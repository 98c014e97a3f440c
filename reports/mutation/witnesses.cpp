#include "reports/mutation/witnesses.h"

#include "reports/mutation/json.h"
#include "reports/mutation/terminal.h"
#include "reports/mutation/wording.h"
#include "reports/table.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

std::size_t count_with(const WitnessResult& result, Search search) {
  return static_cast<std::size_t>(std::ranges::count_if(
      result.mutants, [&](const SearchedMutant& one) { return one.witness.search == search; }));
}

std::string render_failures(const WitnessResult& result, const Style& style) {
  constexpr std::size_t most_for_a_reason = 10;
  std::map<std::string, std::vector<const Mutant*>> by_reason;
  for (const auto& [mutant, witness] : result.mutants) {
    if (witness.search != Search::found) {
      by_reason[describe_witness(witness)].push_back(&mutant);
    }
  }
  std::string text;
  for (const auto& [reason, mutants] : by_reason) {
    text += style.bold(on_one_line(as_sentence(reason))) + "\n";
    for (std::size_t i = 0; i < std::min(mutants.size(), most_for_a_reason); ++i) {
      text += fmt::format("  {}\n", render_in_brief(*mutants[i]));
    }
    text += mutants.size() > most_for_a_reason
                ? fmt::format("  and {} more\n\n", with_commas(mutants.size() - most_for_a_reason))
                : "\n";
  }
  return text;
}

} // namespace

std::string render_witnesses(const WitnessResult& result, const std::string& output,
                             const Style& style) {
  if (result.mutants.empty()) {
    return "No mutant is undetected, so none needs a witness.\n";
  }
  const Ratio found{count_with(result, Search::found), result.mutants.size()};
  std::string text = output.empty() && result.tests > 0 ? printable(result.file) + "\n" : "";
  text += render_failures(result, style);
  text += labelled_row("Witnesses",
                       fmt::format("{}  {} mutants, in {}{}", format_percent(found),
                                   format_part(found), count_of(result.tests, "test"),
                                   output.empty() ? "" : ", written to " + on_one_line(output)));
  for (const auto& [search, label] :
       {std::pair(Search::not_found, "None found"), std::pair(Search::unsupported, "Not supported"),
        std::pair(Search::unconfirmed, "Unconfirmed")}) {
    text += count_with(result, search) > 0
                ? labelled_row(label, count_of(count_with(result, search), "mutant"))
                : "";
  }
  text += result.steps.empty() ? "" : "\n" + printable(result.steps);
  text += found.part < found.total ? "\nA mutant without a witness is not thereby equivalent." : "";
  return text + (result.tests > 0 ? "\nThe tests pin today's behaviour, right or wrong: a person "
                                    "must confirm each value.\n"
                                  : "\n");
}

OrderedJson json_of_witnesses(const WitnessResult& result) {
  OrderedJson found = OrderedJson::array();
  OrderedJson others = OrderedJson::array();
  for (const auto& [mutant, witness] : result.mutants) {
    if (witness.search == Search::found) {
      found.push_back({{"mutant", mutant.id}, {"test", witness.test}});
    } else {
      others.push_back(
          {{"mutant", mutant.id}, {"search", Json(witness.search)}, {"reason", witness.reason}});
    }
  }
  return {{"schema", json_schema_version}, {"seed", result.seed},
          {"framework", result.framework}, {"witnesses", found},
          {"without_witness", others},     {"file", result.file}};
}

} // namespace assay
