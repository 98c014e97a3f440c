#include "scenario/checkpoint.h"

#include "support/secrets.h"
#include "support/text.h"
#include "support/user_files.h"

#include <algorithm>

namespace assay::scenario {
namespace {

constexpr int checkpoint_version = 1;
constexpr const char* version_key = "assay_checkpoint";

std::string line_of(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string line_of(const CaseRun& run) {
  Json attempts = run.attempts;
  for (std::size_t index = 0; index < attempts.size(); ++index) {
    attempts[index]["verdict"] = name_of(run.attempts[index].verdict);
  }
  return line_of({{"number", run.one.number},
                  {"id", run.one.id},
                  {"cells", run.one.cells},
                  {"negative", run.one.negative},
                  {"attempts", attempts}});
}

CaseRun read_run(Json line, const RunSettings& settings) {
  const std::vector<std::string>& names = verdict_names();
  for (Json& attempt : line.at("attempts")) {
    const auto name = std::ranges::find(names, attempt.at("verdict").get<std::string>());
    if (name == names.end()) {
      throw std::invalid_argument("there is no such verdict");
    }
    attempt["verdict"] = name - names.begin();
  }
  CaseRun run{{line.at("number"), line.at("id"), line.at("cells")}, line.at("attempts")};
  line.at("negative").get_to(run.one.negative);
  if (run.attempts.empty() || run.one.cells.size() != settings.columns.size() ||
      run.one.negative >= settings.columns.size() || run.one.number == 0 ||
      run.one.number > settings.planned) {
    throw std::invalid_argument("it is not a case of this run");
  }
  return run;
}

std::string lines_of(const Record& record) {
  RunSettings settings = record.settings;
  for (std::string& word : settings.adapter) {
    word = Secrets::of_this_process().hide(word, settings.variables);
  }
  Json head = settings;
  head[version_key] = checkpoint_version;
  std::string text = line_of(head);
  for (const CaseRun& run : record.runs) {
    text += line_of(run);
  }
  return text;
}

} // namespace

std::optional<Record> read_checkpoint(const fs::path& file) {
  constexpr std::size_t most_megabytes = 16384;
  const std::string text = decode_text(read_user_file(file, most_megabytes).value_or(""));
  std::optional<Record> record;
  std::map<std::size_t, CaseRun> runs;
  read_json_lines(text, file,
                  {"checkpoint", checkpoint_version, "Take it out, and its case will run again."},
                  [&](const Json& line, std::string_view) {
                    if (!record) {
                      record = Record{line.get<RunSettings>()};
                    } else if (line.is_null()) {
                      throw std::invalid_argument("it is not JSON");
                    } else if (line.contains("finished")) {
                      record->is_finished = true;
                    } else {
                      CaseRun run = read_run(line, record->settings);
                      runs[run.one.number] = std::move(run);
                    }
                  });
  if (record) {
    for (auto& [number, run] : runs) {
      record->runs.push_back(std::move(run));
    }
    record->is_finished = record->is_finished && runs.size() == record->settings.planned;
  }
  return record;
}

Checkpoint::Checkpoint(fs::path file, const Record& record)
    : writer_(std::move(file), lines_of(record)) {}

void Checkpoint::add(const CaseRun& run) {
  writer_.append(line_of(run));
}

void Checkpoint::finish() {
  writer_.append(line_of({{"finished", true}}));
}

} // namespace assay::scenario
