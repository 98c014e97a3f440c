// Test frameworks. A new one is a file that defines a Framework or a ResultReader, named here,
// in framework.cpp and in CMakeLists.txt. One that cannot choose cases has a file in src/runtime/
// too.
#pragma once

#include "support/files.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace assay {

using Arguments = std::vector<std::string>;

/// From best to worst.
enum class CaseOutcome { disabled, passed, skipped, failed };

/// The message of a case that failed by an exception or a signal, and not by an assertion.
constexpr const char* escaped_exception = "an exception or a signal ended it";

struct CaseResult {
  std::string name;
  CaseOutcome outcome = CaseOutcome::passed;
  std::string message;
};

/// What a test program says that it did.
struct CaseReport {
  std::vector<CaseResult> cases;
  bool complete = false;        ///< The program reached the end of its report.
  bool announces_none = false;  ///< It says that it has no cases, rather than not naming them.
  std::string unfinished;       ///< The case that it began and never ended, if known.
  bool skips_all = false;       ///< A fixture that all cases share has skipped them.
  bool cannot_be_split = false; ///< It turns out to have more than its listing showed.
};

struct ListedCase {
  std::string name;
  bool disabled = false;
};

/// A command's own arguments, sorted by what assay must do with them.
struct OwnArguments {
  Arguments kept;       ///< Go into every run. Those that choose a reporter are not among them.
  Arguments selecting;  ///< Go into the listing only.
  std::string selector; ///< What those select, without escapes, if they are one plain filter.
};

/// A framework whose programs can list their cases and run chosen ones. `report` is a file for
/// the program to write, and later its content.
struct Framework {
  std::string_view name;
  bool (*is_in)(std::string_view binary);
  OwnArguments (*sort_arguments)(const Arguments& given);
  Arguments (*list_arguments)(const fs::path& report);
  /// Nothing if the program did not answer as this framework would.
  std::optional<std::vector<ListedCase>> (*read_list)(const Arguments& kept,
                                                      std::string_view output,
                                                      std::string_view report);
  /// No cases means all of them.
  Arguments (*run_arguments)(const std::vector<std::string>& cases, const fs::path& report);
  CaseReport (*read_report)(std::string_view output, std::string_view report);
  /// Set to 1, it stops a run at its first failing case. Empty if there is none.
  std::string_view fail_fast_variable = {};
  /// What it prints as soon as a check fails, though the case goes on. Empty if there is none.
  std::string_view failure_sign = {};
  int all_skipped_status = 0; ///< What it exits with when every case was skipped.
  /// If not empty, one run can choose only cases whose names agree up to this.
  std::string_view group_end = {};
  /// It has no arguments that choose cases, and is asked as in case_log.h.
  bool is_asked_by_file = false;
  /// For one that runs in Python: the command with assay's driver in it, if it starts this one.
  std::optional<Arguments> (*with_driver)(const Arguments& argv, const fs::path& folder) = nullptr;
  /// Whether a case that says it was skipped can never run, on any machine.
  bool (*is_disabled)(const CaseResult& skipped, const fs::path& folder) = nullptr;
  struct {
    std::string_view name;
    std::string_view value;
  } variable = {}; ///< To set in every run, if it has a name.
};

/// Reads the results of a program that always runs all of its cases.
struct ResultReader {
  std::string_view name;
  /// Nothing if the text is not in this format. `folder` is where the program ran.
  std::optional<CaseReport> (*read)(std::string_view text, const fs::path& folder);
  /// If a binary holds this, silence means that it ended early. Empty if there is no such sign.
  std::string_view signature = {};
};

/// Null if it is none that assay knows.
const Framework* detect_framework(std::string_view binary, const Arguments& argv = {});
std::span<const Framework* const> all_frameworks();
std::span<const ResultReader* const> result_readers();

namespace frameworks {
extern const Framework googletest, catch2_v2, catch2_v3, doctest, boost_test, cpputest, criterion,
    qt_test, unity, cmocka, check, pytest, unittest;
extern const ResultReader unity_output, bracketed, tap, junit, automake;
} // namespace frameworks

OwnArguments keep_all_arguments(const Arguments& given);

/// Takes out each `--flag=value` and `--flag value` for these flags, and returns the values.
Arguments take_values(Arguments& arguments, std::initializer_list<std::string_view> flags);

/// With a backslash before each comma, backslash and `special` character in a name.
std::string comma_list(const std::vector<std::string>& names, std::string_view special);
std::string without_backslashes(std::string_view text);

} // namespace assay
