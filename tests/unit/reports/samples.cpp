#include "samples.h"

#include "support/json.h"
#include "support/line_index.h"
#include "support/text.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>

namespace assay {
namespace {

constexpr const char* fee = "src/fee.cpp";
constexpr const char* fee_text = R"(const int grace = 3;
int late_fee(int days) {
  if (days > grace) {
    return min(days * 2, 50);
  }
  return 0;
}
void audit(int fee) {
  record(fee);
}
int refund(int fee) { return -fee; }
)";
constexpr const char* tax = "src/tax.c";
constexpr const char* tax_text = "int tax(int net) {\n  return net / 5 + 1;\n}\n";

FunctionSpan function_in(std::string_view text, const char* begin, const char* end,
                         const char* name) {
  const std::size_t first = text.find(begin);
  const std::size_t last = text.find(end, first) + std::string_view(end).size();
  return {{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(last)}, name};
}

void add_decided(RunResult& result) {
  MutantResult* one = &add_mutant(result, "killed", Status::killed, fee, "*", "/");
  one->verdict = {Status::killed, Method::shared, {"Fee.Late", "Fee.Twin"}, "expected 8"};
  one->exposure = {true, true, {0, 1}, 2};
  one->judgment = {true, "looks alike"};
  one->standing = Standing::overruled;
  one = &add_mutant(result, "hangs", Status::timeout, tax, "/", "*");
  one->verdict = {Status::timeout, Method::build, {"Tax.Runs"}, "ran too long", {"Tax.Runs"}};
  one->mutant.operator_name = catalog_operator;
  one->mutant.evidence = "speculative";
  one->mutant.simulates = "A rate is inverted.";
  one->mutant.group = "rates";
  add_mutant(result, "breaks", Status::killed, tax, "5", "0").verdict.reason = "the build fails";
  add_mutant(result, "proved", Status::survived, tax, "net /", "+net /").proof = "compiles alike";
  add_mutant(result, "judged", Status::survived, fee, "50", "51").judgment = {
      true, "never that late", "Ada", "2024-05-01"};
  add_mutant(result, "invalid", Status::invalid, tax, "+", "->").verdict.reason = "not a pointer";
  add_mutant(result, "error", Status::error, tax, "1", "2").verdict.reason = "cannot start";
  one = &add_mutant(result, "ignored", Status::ignored, fee, "record", "");
  one->mutant.ignored_because = one->verdict.reason = "logging";
}

void add_undetected(RunResult& result) {
  MutantResult* one = &add_mutant(result, "edge", Status::survived, fee, ">", ">=");
  one->exposure = {true, true, {0, 1, 3}, 0};
  one = &add_mutant(result, "body", Status::survived, fee, "record(fee)", "");
  one->mutant.operator_name = "statement";
  one->exposure = {true, false, {2}, 1};
  one = &add_mutant(result, "swap", Status::survived, fee, "min", "max");
  one->mutant.evidence = "pattern";
  one->mutant.pattern = "min-for-max";
  one->mutant.simulates = "The wrong bound.";
  one->exposure = {true, true, {0}, 1};
  one->judgment = {false, "try 30 days"};
  one = &add_mutant(result, "BUG-7", Status::survived, fee, "3", "4");
  one->mutant.operator_name = catalog_operator;
  one->mutant.evidence = "empirical";
  one->mutant.simulates = "A day too many.";
  one->mutant.source = "ticket 7";
  one->mutant.group = "dates";
  one->mutant.edits.push_back(edit_of(result, tax, " + 1", ""));
  one->built_alone_because = "it is in the catalog";
  add_mutant(result, "unrun", Status::no_coverage, fee, "-fee", "fee");
}

std::vector<InspectedTest> inspected_tests() {
  const auto at = [](std::uint32_t line, Grade grade) {
    return Assertion{grade == Grade::opaque ? "check.h" : "test.cpp", line,
                     fmt::format("CHECK(v{})", line), grade, "a reason"};
  };
  return {{.name = "Fee.Late",
           .file = "test.cpp",
           .line = 10,
           .assertions = {at(1, Grade::strict), at(2, Grade::weak), at(3, Grade::blurry),
                          at(4, Grade::opaque)},
           .runs_as = {0, 1}},
          {.name = "Audit.Runs", .file = "test.cpp", .line = 20, .runs_as = {2}},
          {"Tax.Runs", "test.cpp", 30, false, "", {at(5, Grade::vacuous)}},
          {"Gpu.Draws", "test.cpp", 40, false, "it is disabled", {at(6, Grade::weak)}},
          {"Fee.Exact",
           "test.cpp",
           50,
           false,
           "",
           {at(7, Grade::strict), at(8, Grade::strict), at(9, Grade::strict)}}};
}

void add_comparison(RunResult& result) {
  SuiteResult unit{"unit",           "", {}, 3,      2, {{"Gpu.Draws", "skipped"}},
                   result.inspected, 5,  2,  1.23456};
  for (const MutantResult& one : result.mutants) {
    unit.statuses.push_back(one.verdict.status);
  }
  SuiteResult smoke{"smoke", "", {}, 1, 1, {}, {}, 2, 1, 0.5, unit.statuses};
  smoke.statuses[0] = Status::survived;
  smoke.statuses[1] = Status::invalid;
  result.comparison = {unit, smoke, {"broken", "a test fails\n"}};
}

/// Whatever fits in a line is not broken up.
std::string laid_out(const OrderedJson& value, std::size_t depth) {
  if (!value.is_structured() || value.dump().size() <= 240) {
    return value.dump();
  }
  std::vector<std::string> lines;
  for (const auto& item : value.items()) {
    lines.push_back(fmt::format("{}{}{}", std::string(depth + 1, ' '),
                                value.is_object() ? fmt::format("\"{}\": ", item.key()) : "",
                                laid_out(item.value(), depth + 1)));
  }
  return fmt::format("{}\n{}{}", value.is_object() ? '{' : '[', join(lines, ",\n"),
                     value.is_object() ? '}' : ']');
}

} // namespace

Edit edit_of(const RunResult& result, const std::string& file, const std::string& original,
             const std::string& replacement) {
  const std::size_t offset = result.files.at(file).text.find(original);
  EXPECT_NE(offset, std::string::npos) << original;
  return {file, static_cast<std::uint32_t>(offset), original, replacement};
}

MutantResult& add_mutant(RunResult& result, const std::string& id, Status status,
                         const std::string& file, const std::string& original,
                         const std::string& replacement) {
  const Edit edit = edit_of(result, file, original, replacement);
  const LineIndex index(result.files.at(file).text);
  Mutant mutant{
      id, "token", "generic", file, index.line_of(edit.offset), index.column_of(edit.offset),
      "", {edit}};
  if (const FunctionSpan* function = function_of(mutant, result)) {
    mutant.function = function->name;
  }
  return result.mutants.emplace_back(MutantResult{mutant, {status}});
}

RunResult plain_result() {
  RunResult result{.engine = "fast", .tests = {"Tax.Runs"}, .tests_expected = 1, .tests_ran = 1};
  result.files[tax] = {tax_text, {{1, true, {0}}, {2, true, {0}}}};
  add_mutant(result, "killed", Status::killed, tax, "/", "*");
  return result;
}

RunResult rich_result() {
  RunResult result{.engine = "fast",
                   .suites = {"unit", "smoke"},
                   .tests = {"Fee.Late", "Fee.Twin", "Audit.Runs", "Tax.Runs"},
                   .tests_expected = 5,
                   .tests_ran = 4,
                   .omitted_tests = {{"Gpu.Draws", "disabled"}, {"Net.Calls", "skipped"}},
                   .left_out_files = {{"vendor/zip.c", "excluded"}},
                   .scope = "14 lines changed since main",
                   .warnings = {"a test is flaky"},
                   .times = {{"build", 1.23456, 2.34567}},
                   .inspected = inspected_tests(),
                   .has_matrix = true};
  result.files[fee] = {
      fee_text,
      {{2, true, {0, 1, 3}}, {4, true, {0, 1}}, {6, true, {}}, {8, true, {2}}, {11, false, {}}},
      {{3, true, {0, 1}}, {3, true, {3}}, {4, false, {}}},
      {function_in(fee_text, "int late_fee", "\n}", "late_fee"),
       function_in(fee_text, "void audit", "}", "audit"),
       function_in(fee_text, "int refund", "}", "refund")}};
  result.files[tax] = {tax_text, {{1, true, {3}}}, {}, {function_in(tax_text, "int", "}", "tax")}};
  result.files["src/fee.h"] = {"#pragma once\n"};
  add_decided(result);
  add_undetected(result);
  add_mutant(result, "aborts", Status::killed, fee, "return 0", "abort()");
  add_comparison(result);
  return result;
}

Review rich_review(const RunResult& result) {
  const std::vector<MutantResult>& all = result.mutants;
  const EarlierResult before{
      {{"killed", Status::survived}, {"edge", Status::killed}}, {1, 2}, {3, 4}, {1, 5}};
  return {.result = result,
          .project = "/projects/billing",
          .since = SinceEarlier{before, {&all.at(8), &all.at(12)}, {&all.at(0)}},
          .gates = {{"--min-coverage 80", true, "83.3% is enough"},
                    {"--min-score 90", false, "44.4% is too low"}},
          .path_in_checkout = "billing/",
          .scoring_changes =
              ScoringChanges{"main", {{"judgment", "src/fee.cpp:4", "judged is new"}}}};
}

RunResult crowded_result(std::size_t count) {
  RunResult result{.tests_expected = count, .tests_ran = count, .has_matrix = true};
  SuiteResult suite{"all"};
  for (std::size_t i = 0; i < count; ++i) {
    const std::string file = fmt::format("{:02}.c", i);
    const std::string text = "void f() { g(1); }\n";
    result.files[file] = {text, {{1, true, {}}}, {}, {function_in(text, "void", "}", "f")}};
    result.tests.push_back(fmt::format("T{}", i));
    result.omitted_tests.push_back({fmt::format("S{}", i), "skipped"});
    result.inspected.push_back({result.tests.back(), "test.c", 1});
    result.warnings.push_back(fmt::format("w{}", i));
    add_mutant(result, fmt::format("k{}", i), Status::killed, file, "1", "2").verdict.killed_by = {
        result.tests.back()};
    add_mutant(result, fmt::format("s{}", i), Status::survived, file, "g(1)", "")
        .mutant.operator_name = "statement";
    suite.statuses.insert(suite.statuses.end(), {Status::killed, Status::survived});
  }
  result.comparison = {suite};
  return result;
}

Review crowded_review(const RunResult& result) {
  Review review{.result = result,
                .since = SinceEarlier{.figures_compare = false},
                .scoring_changes = ScoringChanges{"main"}};
  for (const MutantResult& one : result.mutants) {
    if (one.status() == Status::killed) {
      review.since->newly_killed.push_back(&one);
      review.scoring_changes->changes.push_back({"code", one.mutant.file, "changed"});
    }
  }
  return review;
}

Verification unsound_verification() {
  const RunResult result = rich_result();
  const std::vector<MutantResult>& all = result.mutants;
  return {.seed = 42,
          .population = 1200,
          .controls =
              {{"no change", "fast", fee, 2, Status::survived, {Status::survived}},
               {"abort", "rebuild", tax, 1, Status::killed, {Status::error, {}, {}, "no program"}}},
          .comparisons = {{all[1].mutant, {Status::killed}, {Status::timeout}},
                          {all[8].mutant, {Status::survived, Method::probe}, all[0].verdict}},
          .given_to_prover = 3,
          .false_proofs = {all[2]},
          .texts = {{fee, fee_text}, {tax, tax_text}}};
}

void expect_as_in(const std::string& name, const std::string& actual) {
  const fs::path path = fs::path(ASSAY_SOURCE_DIR) / "tests/unit/reports/expected" / name;
  const char* update = std::getenv("ASSAY_UPDATE_EXPECTED");
  if (update != nullptr && std::string_view(update) == "1") {
    update_file(path, actual);
  }
  EXPECT_EQ(read_file(path), actual)
      << "If the change is meant, run with ASSAY_UPDATE_EXPECTED=1 and read the diff of " << name;
}

void expect_json_as_in(const std::string& name, const OrderedJson& actual) {
  expect_as_in(name, laid_out(actual, 0) + "\n");
}

} // namespace assay
