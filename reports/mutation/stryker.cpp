// The mutation-testing-report-schema of Stryker, for its viewer and its dashboard.
#include "reports/mutation/formats.h"
#include "reports/mutation/json.h"
#include "reports/mutation/position.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/wording.h"
#include "support/text.h"
#include "support/version.h"

#include <algorithm>

namespace assay {
namespace {

/// Its own score leaves out what is `Ignored`, as assay's leaves out what is equivalent.
const char* stryker_status(Status status) {
  static const std::map<Status, const char*> names{
      {Status::killed, "Killed"},        {Status::timeout, "Timeout"},
      {Status::survived, "Survived"},    {Status::no_coverage, "NoCoverage"},
      {Status::equivalent, "Ignored"},   {Status::ignored, "Ignored"},
      {Status::invalid, "CompileError"}, {Status::error, "RuntimeError"}};
  return names.at(status);
}

/// The schema has one place for a mutant, so all edits of its first file become one.
Edit single_edit(const Mutant& mutant, const std::string& text) {
  std::vector<Edit> edits = mutant.edits;
  std::erase_if(edits, [&](const Edit& edit) { return edit.file != mutant.file; });
  std::ranges::sort(edits, {}, &Edit::offset);
  const std::uint32_t begin = edits.front().offset;
  const std::string original =
      text.substr(begin, edits.back().offset + edits.back().original.size() - begin);
  return {mutant.file, begin, original, apply_edits(edits, mutant.file, original, begin)};
}

OrderedJson json_of(TextPosition position) {
  return {{"line", position.line}, {"column", position.column}};
}

class StrykerWriter {
public:
  explicit StrykerWriter(const Review& review) : result_(review.result), remarks_(review) {
    for (const std::string& name : result_.tests) {
      id_of(name);
    }
  }

  OrderedJson files() {
    OrderedJson files = OrderedJson::object();
    std::map<std::string, OrderedJson> mutants;
    for (const MutantResult& one : result_.mutants) {
      mutants[one.mutant.file].push_back(mutant_of(one));
    }
    for (auto& [name, list] : mutants) {
      files[name] = {{"language", name.ends_with(".c") ? "c" : "cpp"},
                     {"source", valid_utf8(without_mark(result_.files.at(name).text))},
                     {"mutants", std::move(list)}};
    }
    return files;
  }

  /// The empty name stands for tests whose file is not known.
  OrderedJson test_files() const { return {{"", {{"tests", tests_}}}}; }

private:
  std::string id_of(const std::string& test) {
    const auto [known, is_new] = test_ids_.try_emplace(test, std::to_string(tests_.size()));
    if (is_new) {
      tests_.push_back({{"id", known->second}, {"name", test}});
    }
    return known->second;
  }

  OrderedJson mutant_of(const MutantResult& one) {
    const Mutant& mutant = one.mutant;
    const std::string& text = result_.files.at(mutant.file).text;
    const Positions& positions = positions_.try_emplace(mutant.file, text).first->second;
    const Edit edit = single_edit(mutant, text);
    const bool is_left_out = one.status() == Status::equivalent || one.status() == Status::ignored;
    OrderedJson value{
        {"id", mutant.id},
        {"mutatorName", kind_of(mutant)},
        {"replacement", valid_utf8(edit.replacement)},
        {"location",
         {{"start", json_of(positions.at(edit.offset))},
          {"end", json_of(positions.at(edit.offset + edit.original.size()))}}},
        {"status", stryker_status(one.status())},
        {"statusReason", (is_left_out ? name_of(one.status()) + ": " : "") + why(one)}};
    if (is_undetected(one.status()) || !mutant.simulates.empty()) {
      value["description"] =
          is_undetected(one.status()) ? remarks_.describe(one) : story_of(mutant);
    }
    // Only for survivors: all of them would be a list as long as tests times mutants.
    for (const TestIndex test :
         is_undetected(one.status()) ? one.exposure.reached_by : std::vector<TestIndex>()) {
      value["coveredBy"].push_back(id_of(result_.tests[test]));
    }
    for (const std::string& test : one.verdict.killed_by) {
      value["killedBy"].push_back(id_of(test));
    }
    return value;
  }

  const RunResult& result_;
  Remarks remarks_;
  std::map<std::string, Positions> positions_;
  std::map<std::string, std::string> test_ids_;
  OrderedJson tests_ = OrderedJson::array();
};

} // namespace

std::string render_stryker(const Review& review) {
  StrykerWriter writer(review);
  OrderedJson document{{"schemaVersion", "2"},
                       {"thresholds", {{"high", 80}, {"low", 60}}},
                       {"framework", {{"name", "assay"}, {"version", assay_version()}}},
                       {"config", {{"score", json_of_score(review.result)}}},
                       {"files", writer.files()}};
  document["testFiles"] = writer.test_files();
  return to_text(document);
}

} // namespace assay
