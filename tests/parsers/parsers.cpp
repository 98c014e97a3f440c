#include "tests/parsers/parsers.h"

#include "equivalence/judgments.h"
#include "frameworks/framework.h"
#include "fuzz/dictionary.h"
#include "fuzz/ledger.h"
#include "project/config.h"
#include "project/patch.h"
#include "scenario/checkpoint.h"
#include "scenario/plan.h"
#include "support/text.h"
#include "support/user_files.h"
#include "trace/checking.h"
#include "trace/learning.h"
#include "trace/page_text.h"

#include <array>

namespace assay {
namespace {

std::string config(const fs::path& file) {
  const Config read = parse_config(read_file(file), {"arithmetic", "literal"});
  std::string text = join(read.sources, ",") + read.build.command;
  for (const SuiteConfig& suite : read.suites) {
    text += suite.name + suite.command;
  }
  return text;
}

std::string judgments(const fs::path& file) {
  std::string text;
  for (const auto& [id, judgment] : parse_judgments(read_file(file))) {
    text += id + judgment.reason;
    with_judgment(text_for_editing(file), id, std::nullopt);
  }
  return text;
}

std::string patch(const fs::path& file) {
  Patch read = parse_patch(file, read_named_file(file));
  strip_paths(read, file.parent_path());
  std::string text;
  for (const FilePatch& one : reversed(read).files) {
    text += one.path;
    for (const PatchHunk& hunk : one.hunks) {
      for (const PatchLine& line : hunk.lines) {
        text += line.sign + std::string(trim(line.text));
      }
    }
  }
  return text;
}

/// Without the search for a covering array, which may take seconds.
std::string scenario_model(const fs::path& file) {
  const scenario::Plan plan({.model = file}, "/");
  return fmt::format("{} in {}", plan.space().allowed.get_str(), plan.columns().size());
}

std::string cases_with(ScenarioSettings settings) {
  settings.model = "sample.pict";
  scenario::Plan plan(std::move(settings), ASSAY_SOURCE_DIR "/tests/parsers/inputs/scenario_model");
  plan.select();
  std::string text;
  for (const scenario::Case& one : plan.cases()) {
    text += describe(one, plan.columns()) + "\n";
  }
  return text;
}

std::string properties(const fs::path& file) {
  return cases_with({.config = file});
}

std::string seed_rows(const fs::path& file) {
  return cases_with({.seed_rows = file});
}

std::string checkpoint(const fs::path& file) {
  const scenario::Record record = scenario::read_checkpoint(file).value_or(scenario::Record());
  std::string text;
  for (const scenario::CaseRun& run : record.runs) {
    text += describe(run.one, record.settings.columns) + name_of(run.verdict());
  }
  return text;
}

std::string dictionary(const fs::path& file) {
  return dictionary_text(read_dictionary(file));
}

std::string ledger(const fs::path& file) {
  const Ledger read(file);
  std::string text;
  for (const LedgerEntry& entry : read.entries()) {
    text += entry.input + entry.cause;
  }
  return text;
}

std::string run_trace(const fs::path& file) {
  trace::Trace run = trace::read_trace_file(file, "/", "auto");
  run.file = "run";
  std::vector<std::string> warnings;
  return to_text(trace::learn({.settings = {.effects = {"book*"}}}, {run, run}, {}, warnings));
}

std::string trace_model(const fs::path& file) {
  trace::Model model = trace::read_model(read_named_text(file, 1));
  const trace::Trace run{"run", {{"home"}, {"book", {{"seat", 1}}}}};
  return reason_of(check(model, trace::Classifier(model, {}).sightings_of(run)), model) +
         to_text(model);
}

std::string page_snapshots(const fs::path& file) {
  const std::string lines = read_file(file);
  trace::PageText frame;
  std::string text;
  try {
    for (const std::string_view line : split_lines(lines)) {
      text += frame.read(try_parse_json(line).value_or(Json()));
    }
  } catch (const std::exception& error) { // As its caller does.
    throw bad_input("{}", error.what());
  }
  return text;
}

std::string test_output(const fs::path& file) {
  const std::string output = read_file(file);
  std::size_t cases = 0;
  for (const Framework* framework : all_frameworks()) {
    framework->read_list({}, output, output);
    cases += framework->read_report(output, output).cases.size();
  }
  for (const ResultReader* reader : result_readers()) {
    cases += reader->read(output, file.parent_path()).value_or(CaseReport()).cases.size();
  }
  return cases > 0 ? count_of(cases, "case") : "";
}

} // namespace

std::span<const Parser> all_parsers() {
  static constexpr auto all = std::to_array<Parser>({{"config", config},
                                                     {"judgments", judgments},
                                                     {"patch", patch},
                                                     {"scenario_model", scenario_model},
                                                     {"properties", properties},
                                                     {"seed_rows", seed_rows},
                                                     {"checkpoint", checkpoint},
                                                     {"dictionary", dictionary},
                                                     {"ledger", ledger},
                                                     {"trace", run_trace},
                                                     {"trace_model", trace_model},
                                                     {"page_snapshots", page_snapshots, false},
                                                     {"test_output", test_output, false}});
  return all;
}

} // namespace assay
