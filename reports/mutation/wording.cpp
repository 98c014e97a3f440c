#include "reports/mutation/wording.h"

#include "analysis/estimate.h"
#include "analysis/survivors.h"
#include "support/text.h"

#include <cctype>

#include <fmt/format.h>

namespace assay {

std::string meaning_of_evidence(const std::string& level) {
  static const std::map<std::string, std::string> meanings{
      {"empirical", "defects that happened"},
      {"pattern", "known classes of defects"},
      {"speculative", "designed for this project"},
      {"generic", "made by operators"}};
  return meanings.at(level);
}

std::string format_counts(const std::map<std::string, std::size_t>& counts) {
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [name, count] : counts) {
    parts.push_back(fmt::format("{} {}", name, with_commas(count)));
  }
  return join(parts, ", ");
}

std::string why_undetected(const MutantResult& mutant) {
  const Exposure& exposure = mutant.exposure;
  if (cause_of(mutant) == Cause::not_reached) {
    return "no test reaches it: add a test";
  }
  if (mutant.is_caught_by_sanitizer()) {
    return fmt::format("under -fsanitize={}, {} fails with it: {}", mutant.sanitized->sanitizer,
                       mutant.sanitized->test, mutant.sanitized->fault);
  }
  if (!mutant.verdict.reason.empty()) {
    return (mutant.verdict.varies ? "its outcome varies: " : "the test ") + mutant.verdict.reason;
  }
  if (mutant.mutant.is_undone_hunk()) {
    return "the tests pass with this part of the change taken back: add a test that needs it";
  }
  if (!exposure.probed || exposure.reached_by.empty()) {
    return "every test passes with it";
  }
  const std::string reached = "reached by " + count_of(exposure.reached_by.size(), "test");
  if (needs_sanitizer(mutant)) {
    return reached + "; it may leak or overrun memory: run the tests under -fsanitize=address";
  }
  if (cause_of(mutant) == Cause::not_infected) {
    return reached + ", never with a value that makes a difference: add an input";
  }
  return reached +
         (exposure.compares_values ? "; a value differed and none noticed" : ", and none noticed") +
         ": 'assay show' tells how far the difference gets";
}

std::string why_equivalent(const MutantResult& mutant) {
  return mutant.is_proved() ? "proved: it " + mutant.proof : describe_judgment(mutant);
}

std::string why(const MutantResult& mutant) {
  if (mutant.status() == Status::equivalent) {
    return why_equivalent(mutant);
  }
  return is_undetected(mutant.status()) ? why_undetected(mutant) : mutant.verdict.reason;
}

std::string as_sentence(std::string text) {
  text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text.ends_with('.') ? text : text + ".";
}

std::string describe_witness(const Witness& witness) {
  if (witness.search == Search::found) {
    return "it has a witness: a test that kills it, and pins today's behaviour";
  }
  return witness.search == Search::unconfirmed ? "an input seems to kill it, but " + witness.reason
                                               : witness.reason;
}

std::string describe_judgment(const MutantResult& mutant) {
  if (!mutant.judgment) {
    return "";
  }
  const Judgment& judgment = *mutant.judgment;
  const std::map<Standing, std::string> remarks{
      {Standing::holds, ""},
      {Standing::needs_review, " (needs another look: its function has changed)"},
      {Standing::overruled, " (OVERRULED: a test detects it)"}};
  return fmt::format("judged {}{}{}: {}{}", judgment.verdict(),
                     judgment.author.empty() ? "" : " by " + judgment.author,
                     judgment.date.empty() ? "" : " on " + judgment.date, judgment.reason,
                     remarks.at(mutant.standing));
}

std::string kind_of(const Mutant& mutant) {
  if (mutant.is_from_catalog()) {
    return mutant.evidence + " defect";
  }
  if (mutant.is_undone_hunk()) {
    return "undone hunk";
  }
  return mutant.pattern.empty() ? mutant.operator_name : "pattern " + mutant.pattern;
}

std::string story_of(const Mutant& mutant) {
  return mutant.simulates + (mutant.source.empty() ? "" : " (" + mutant.source + ")");
}

std::string format_statuses(const Score& score) {
  std::vector<std::string> parts;
  const auto add = [&](std::size_t count, const std::string& label) {
    if (count > 0) {
      parts.push_back(fmt::format("{} {}", with_commas(count), label));
    }
  };
  for (const auto& [status, count] : score.counts) {
    if (status == Status::equivalent) {
      add(score.proved(), "proved equivalent");
      add(score.judged, "judged equivalent");
    } else if (status != Status::ignored) {
      add(count, replace_all(name_of(status), "_", " "));
    }
  }
  return join(parts, ", ");
}

std::string score_title(const RunResult& result) {
  if (result.sample) {
    return "Estimated score";
  }
  return result.shard ? "Shard's score" : "Mutation score";
}

std::string describe_part(const RunResult& result) {
  if (result.sample) {
    const Interval interval = interval_of(result);
    return fmt::format(
        "An estimate from {} of {} (seed {}); its {}% confidence interval is {:.1f}% to {:.1f}%.",
        with_commas(result.sample->size), count_of(result.chosen_from, "mutant"),
        result.sample->seed, confidence_percent, interval.low, interval.high);
  }
  return result.shard
             ? fmt::format(
                   "This is shard {} of {}; 'assay merge' gives the score of the whole run.",
                   result.shard->number, result.shard->count)
             : "";
}

std::vector<std::string> places_without_mutant(const RunResult& result) {
  std::vector<std::string> places;
  for (const auto& [file, lines] : result.lines_without_mutant) {
    for (const std::uint32_t line : lines) {
      if (!lines.contains(line - 1)) {
        places.push_back(fmt::format("{}:{}", file, line));
      } else if (!lines.contains(line + 1)) {
        places.back() += fmt::format("-{}", line);
      }
    }
  }
  return places;
}

std::string reproduce_command(const Mutant& mutant, const std::vector<std::string>& suites) {
  std::string command = "assay run --engine rebuild --mutant " + shell_quote(mutant.id);
  for (const std::string& suite : suites) {
    command += " --suite " + shell_quote(suite);
  }
  return command;
}

} // namespace assay
