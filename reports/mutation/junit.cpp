// JUnit XML: a suite for each file and a case for each mutant, which fails if it went undetected.
#include "reports/mutation/diff.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/wording.h"
#include "reports/mutation/xml.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {
namespace {

void set_counts(pugi::xml_node node, const Score& score) {
  const std::size_t skipped = score.count(Status::equivalent) + score.count(Status::invalid);
  set_attribute(node, "tests",
                std::to_string(score.ratio().total + skipped + score.count(Status::error)));
  set_attribute(node, "failures", std::to_string(score.undetected()));
  set_attribute(node, "errors", std::to_string(score.count(Status::error)));
  set_attribute(node, "skipped", std::to_string(skipped));
}

void add_case(pugi::xml_node suite, const MutantResult& one, const Review& review,
              const Remarks& remarks) {
  const Mutant& mutant = one.mutant;
  pugi::xml_node node = suite.append_child("testcase");
  // Without the line, so that a CI service can follow a case from run to run.
  set_attribute(node, "name", fmt::format("{} {}", mutant.id, kind_of(mutant)));
  set_attribute(node, "classname", mutant.function.empty() ? mutant.file : mutant.function);
  set_attribute(node, "file", review.path_in_checkout + mutant.file);
  set_attribute(node, "line", std::to_string(mutant.line));
  if (is_undetected(one.status())) {
    pugi::xml_node failure = node.append_child("failure");
    set_attribute(failure, "type", name_of(one.status()));
    const std::string advice = remarks.describe(one);
    set_attribute(failure, "message", advice);
    // GitLab shows only the content.
    failure.text() =
        xml_text(fmt::format("{}\n{}:{}\n{}{}", advice, mutant.file, mutant.line,
                             render_edits(mutant, texts_of(review.result), {Style(), 0, 10}),
                             reproduce_command(mutant, review.result.suites)))
            .c_str();
  } else if (!is_detected(one.status())) {
    pugi::xml_node other = node.append_child(one.status() == Status::error ? "error" : "skipped");
    const std::string reason = name_of(one.status()) + ": " + why(one);
    set_attribute(other, "message", reason);
    other.text() = xml_text(reason).c_str();
  }
}

} // namespace

std::string render_junit(const Review& review) {
  pugi::xml_document document;
  pugi::xml_node root = add_root(document, "testsuites");
  set_attribute(root, "name", "assay");
  set_counts(root, figures_of(review.result).score);

  // The first suite has no cases, and carries the figures.
  pugi::xml_node summary = root.append_child("testsuite");
  set_attribute(summary, "name", "assay");
  set_counts(summary, {});
  summary.append_child("system-out").text() = xml_text(join(summary_of(review), "\n")).c_str();

  std::map<std::string, std::pair<Score, std::vector<const MutantResult*>>> by_file;
  for (const MutantResult& one : review.result.mutants) {
    if (one.status() != Status::ignored) {
      by_file[one.mutant.file].first.add(one);
      by_file[one.mutant.file].second.push_back(&one);
    }
  }
  const Remarks remarks(review);
  for (const auto& [name, content] : by_file) {
    const pugi::xml_node suite = root.append_child("testsuite");
    set_attribute(suite, "name", name);
    set_counts(suite, content.first);
    for (const MutantResult* one : content.second) {
      add_case(suite, *one, review, remarks);
    }
  }
  return xml_of(document);
}

} // namespace assay
