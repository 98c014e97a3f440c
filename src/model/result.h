// All that a run found out. The store keeps it, and every report is a function of it.
#pragma once

#include "model/earlier_result.h"
#include "model/inspection.h"
#include "model/judgment.h"
#include "model/mutant.h"
#include "model/outline.h"
#include "model/span.h"
#include "model/trail.h"
#include "model/verdict.h"
#include "model/witness.h"

#include <map>
#include <optional>

namespace assay {

/// A position in `RunResult::tests`.
using TestIndex = std::uint32_t;

/// A test that did not run, with the user's consent.
struct OmittedTest {
  std::string name;
  std::string reason; ///< "disabled", "skipped" or "quarantined".
};
ASSAY_SERIALIZABLE(OmittedTest, name, reason)

/// One line, or one way out of a branch, and the tests that took it.
struct CoverageItem {
  std::uint32_t line = 0;
  bool covered = false;
  std::vector<TestIndex>
      tests; ///< Can be empty though covered, if it takes several tests in order.
};
ASSAY_SERIALIZABLE(CoverageItem, line, covered, tests)

struct FileResult {
  std::string text; ///< As it was in the run, so that a later report still shows the right lines.
  std::vector<CoverageItem> lines;
  std::vector<CoverageItem> branches;
  std::vector<FunctionSpan> functions;
};
ASSAY_SERIALIZABLE(FileResult, text, lines, branches, functions)

/// What the probe saw of a mutant.
struct Exposure {
  bool probed = false;          ///< False for a mutant without a switch.
  bool compares_values = false; ///< False if every test that reaches it counts as infecting it.
  std::vector<TestIndex> reached_by;
  std::uint32_t infected_by = 0; ///< How many of those would see a different value.
};
ASSAY_SERIALIZABLE(Exposure, probed, compares_values, reached_by, infected_by)

/// What became of a survivor in a build with sanitizers.
struct SanitizedRun {
  std::string sanitizer; ///< As in `-fsanitize=address`. Empty if every test passed.
  std::string fault;     ///< As the sanitizer names it.
  std::string test;
};
ASSAY_SERIALIZABLE(SanitizedRun, sanitizer, fault, test)

struct MutantResult {
  Mutant mutant;
  Verdict verdict;
  Exposure exposure;
  std::string built_alone_because; ///< Empty if it has a switch.
  std::string proof;               ///< How it was proved equivalent. Empty if it was not.
  /// The same for undetected mutants that optimise to the same code. 0 if it is not known.
  std::uint64_t optimised_code = 0;
  std::optional<SanitizedRun> sanitized;

  // These are not stored with a result, since they can change without a run.
  std::optional<Witness> witness;
  std::optional<Judgment> judgment;
  Standing standing = Standing::holds;

  /// `verdict.status` is what the tests say. This also takes proofs and judgments into account.
  Status status() const;
  bool has_witness() const { return witness && witness->search == Search::found; }
  bool is_caught_by_sanitizer() const { return sanitized && !sanitized->sanitizer.empty(); }
  bool is_proved() const;
  bool is_judged_equivalent() const;
};
ASSAY_SERIALIZABLE(MutantResult, mutant, verdict, exposure, built_alone_because, proof,
                   optimised_code, sanitized)

struct PhaseTime {
  std::string phase;
  double seconds = 0;
  double cpu_seconds = 0;
};
ASSAY_SERIALIZABLE(PhaseTime, phase, seconds, cpu_seconds)

/// One column of a comparison.
struct SuiteResult {
  std::string name;
  std::string refusal; ///< If it is not empty, there are no figures.
  std::vector<std::string> tests;
  std::size_t tests_expected = 0;
  std::size_t tests_ran = 0;
  std::vector<OmittedTest> omitted_tests;
  std::vector<InspectedTest> inspected;
  std::size_t lines_covered = 0;
  std::size_t branches_covered = 0;
  double seconds = 0;               ///< For one run of the tests, in the shared build.
  std::vector<Status> statuses;     ///< What its tests say of each of `RunResult::mutants`.
  std::vector<std::size_t> varying; ///< The positions of those that it detects only now and then.
};
ASSAY_SERIALIZABLE(SuiteResult, name, refusal, tests, tests_expected, tests_ran, omitted_tests,
                   inspected, lines_covered, branches_covered, seconds, statuses, varying)

/// A random part of the mutants, from which the score of all is estimated.
struct Sample {
  std::uint64_t seed = 0;
  std::size_t size = 0;
};
ASSAY_SERIALIZABLE(Sample, seed, size)

/// One of the parts into which a run is split.
struct Shard {
  std::size_t number = 0; ///< From 1.
  std::size_t count = 0;
};
ASSAY_SERIALIZABLE(Shard, number, count)

struct RunResult {
  std::string engine;
  std::vector<std::string> suites; ///< Those asked for; empty for all.
  std::vector<std::string> tests;
  std::size_t tests_expected = 0; ///< All that were listed, but for the disabled ones.
  std::size_t tests_ran = 0;      ///< Those that passed. The rest are in `omitted_tests`.
  std::vector<OmittedTest> omitted_tests;
  std::map<std::string, FileResult> files;
  std::map<std::string, std::string> left_out_files; ///< With the reason for each.
  std::vector<MutantResult> mutants;
  /// If `mutants` were chosen by id, as a sample or as a shard: the number of all that count.
  std::size_t chosen_from = 0;
  std::optional<Sample> sample;
  std::optional<Shard> shard;
  /// For a run that scores a change: what it covers, such as "12 lines changed since main".
  std::string scope;
  std::vector<std::string> warnings;
  std::vector<PhaseTime> times;
  std::vector<InspectedTest> inspected; ///< The declarations of `tests`, as far as they are known.
  bool has_matrix = false;              ///< Each verdict names every test that detects its mutant.
  /// From `assay compare`. The rest of the result is then of all these suites together.
  std::vector<SuiteResult> comparison;
  std::string reference;                 ///< The git revision to compare the run with, if any.
  std::optional<EarlierResult> baseline; ///< The earlier run to compare it with, if any.
  /// A hash of the project and the options, if running again with the same would give the same.
  std::string origin;
  /// For a change: its lines of code that have no mutant, by file.
  std::map<std::string, std::set<std::uint32_t>> lines_without_mutant;
  /// What is wrong with each entry of the catalog that the score had to leave out.
  std::vector<std::string> broken_entries;
  std::optional<ProjectOutline> outline;
  /// Of the survivors that `assay show` has followed since the run, by id. They are stored apart.
  std::map<std::string, Trail> trails;
};
ASSAY_SERIALIZABLE(RunResult, engine, suites, tests, tests_expected, tests_ran, omitted_tests,
                   files, left_out_files, mutants, chosen_from, scope, warnings, times, inspected,
                   has_matrix, comparison, reference, sample, shard, origin, lines_without_mutant,
                   broken_entries, outline, baseline)

} // namespace assay
