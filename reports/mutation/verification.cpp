#include "reports/mutation/verification.h"

#include "reports/mutation/diff.h"
#include "reports/mutation/json.h"
#include "reports/mutation/terminal.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

std::size_t count_agreed(const Verification& verification) {
  return static_cast<std::size_t>(
      std::ranges::count_if(verification.comparisons, &Comparison::agrees));
}

std::string describe(const Verdict& verdict) {
  return name_of(verdict.status) +
         (verdict.reason.empty() ? "" : " (" + printable(verdict.reason) + ")");
}

std::string render_control(const Control& control, const Style& style) {
  return fmt::format("  {}  {:<8} {:<13} must be {}{}\n",
                     control.holds() ? style.green("ok    ") : style.red("FAILED"), control.engine,
                     control.name, name_of(control.expected),
                     control.holds() ? "" : ", but is " + describe(control.verdict));
}

std::string render_mutant(const Mutant& mutant, const Verification& verification,
                          const Style& style) {
  const auto text_of = [&](const std::string& file) -> std::string_view {
    return verification.texts.at(file);
  };
  return render_heading(mutant, style) + "\n" + render_edits(mutant, text_of, {style, 0, 6});
}

std::string render_disagreement(const Comparison& one, const Verification& verification,
                                const Style& style) {
  return fmt::format("{}       fast:    {}\n       rebuild: {}\n\n",
                     render_mutant(one.mutant, verification, style), describe(one.fast),
                     describe(one.rebuild));
}

std::string render_proofs(const Verification& verification, const Style& style) {
  if (!verification.given_to_prover) {
    return "";
  }
  std::string text;
  for (const MutantResult& one : verification.false_proofs) {
    text += fmt::format("{}       proved equivalent, but {}\n\n",
                        render_mutant(one.mutant, verification, style), describe(one.verdict));
  }
  return text + fmt::format("The prover calls {} of {} equivalent.\n",
                            verification.false_proofs.size(),
                            count_of(*verification.given_to_prover, "detected mutant"));
}

} // namespace

bool is_sound(const Verification& verification) {
  return std::ranges::all_of(verification.controls, &Control::holds) &&
         verification.false_proofs.empty() &&
         count_agreed(verification) == verification.comparisons.size();
}

std::string render_verification(const Verification& verification, const Style& style) {
  const Control& first = verification.controls.at(0);
  std::string text = fmt::format("Controls, at {}:{}\n", printable(first.file), first.line);
  for (const Control& control : verification.controls) {
    text += render_control(control, style);
  }
  text += "\n";
  for (const Comparison& comparison : verification.comparisons) {
    text += comparison.agrees() ? "" : render_disagreement(comparison, verification, style);
  }
  text += render_proofs(verification, style);
  const std::size_t agreed = count_agreed(verification);
  text += fmt::format("The engines agree on {} of {}, drawn from {} with seed {}.\n",
                      with_commas(agreed), count_of(verification.comparisons.size(), "mutant"),
                      with_commas(verification.population), verification.seed);
  if (agreed < verification.comparisons.size()) {
    text += "A mutant with undefined behaviour, or a flaky test, can go either way. Any other "
            "disagreement is a fault "
            "in assay; the rebuild engine's verdict is the one to trust.\n";
  }
  return text;
}

OrderedJson json_of_verification(const Verification& verification) {
  OrderedJson document{{"schema", json_schema_version},
                       {"passed", is_sound(verification)},
                       {"seed", verification.seed},
                       {"population", verification.population},
                       {"sampled", verification.comparisons.size()},
                       {"agreed", count_agreed(verification)}};
  for (const Control& control : verification.controls) {
    document["controls"].push_back({{"name", control.name},
                                    {"engine", control.engine},
                                    {"file", control.file},
                                    {"line", control.line},
                                    {"expected", name_of(control.expected)},
                                    {"status", name_of(control.verdict.status)},
                                    {"passed", control.holds()}});
  }
  if (verification.given_to_prover) {
    document["prover"] = {{"detected", *verification.given_to_prover},
                          {"called_equivalent", OrderedJson::array()}};
  }
  for (const MutantResult& one : verification.false_proofs) {
    document["prover"]["called_equivalent"].push_back(json_of(one.mutant));
  }
  document["disagreements"] = OrderedJson::array();
  document["sample"] = OrderedJson::array();
  for (const Comparison& comparison : verification.comparisons) {
    document["sample"].push_back({{"id", comparison.mutant.id},
                                  {"fast", name_of(comparison.fast.status)},
                                  {"rebuild", name_of(comparison.rebuild.status)}});
    if (!comparison.agrees()) {
      OrderedJson mutant = json_of(comparison.mutant);
      mutant["fast"] = json_of(comparison.fast);
      mutant["rebuild"] = json_of(comparison.rebuild);
      document["disagreements"].push_back(std::move(mutant));
    }
  }
  return document;
}

} // namespace assay
