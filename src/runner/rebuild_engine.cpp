#include "runner/rebuild_engine.h"

#include "runner/matrix.h"
#include "support/parallel.h"
#include "support/text.h"

#include <algorithm>
#include <atomic>

namespace assay {
namespace {

std::string first_error(std::string_view output) {
  constexpr std::size_t longest = 300;
  for (const std::string_view line : split_lines(output)) {
    if (contains(line, "error:") || contains(line, "undefined reference")) {
      return std::string(line.substr(0, longest));
    }
  }
  return "";
}

bool compiler_itself_failed(std::string_view output) {
  return contains(output, "internal compiler error") || contains(output, "Killed signal") ||
         contains(output, "command failed due to signal") || contains(output, "out of memory");
}

} // namespace

BuildResult RebuildEngine::build_with(const Mutant& mutant) {
  std::map<std::string, std::string> texts = background_;
  for (const std::string& file : edited_files(mutant)) {
    texts[file] = apply_edits(mutant.edits, file, workspace_.copy().original_text(file));
  }
  workspace_.show(texts, survey_.plan);
  return workspace_.system().build();
}

Verdict RebuildEngine::decide(const Mutant& mutant, const Probe* for_matrix) {
  const BuildResult result = build_with(mutant);
  if (!result.succeeded()) {
    return verdict_of_failed_build(result);
  }
  Verdict verdict = run_suite();
  if (for_matrix != nullptr && is_detected(verdict.status)) {
    complete(verdict, *for_matrix);
  }
  return verdict;
}

void RebuildEngine::complete(Verdict& verdict, const Probe& probe) {
  const auto holds_the_same = [](const Piece& one, const Piece& other) {
    return one.tests == other.tests && one.program == other.program;
  };
  if (set_.groups.size() != probe.is_split.size() ||
      !std::equal(set_.groups.begin(), set_.groups.end(), probe.pieces.begin(), holds_the_same)) {
    throw refusal("there is no kill matrix, since a plain build lists other tests than one with "
                  "assay's probes.\nRun without --matrix.");
  }
  std::vector<const Piece*> pieces;
  for (std::uint32_t piece = 0; piece < probe.pieces.size(); ++piece) {
    if (probe.is_smallest(piece)) {
      pieces.push_back(&probe.pieces[piece]);
    }
  }
  const Workers workers = make_workers({workspace_, point_count_}, 1);
  add_every_killer(verdict, pieces, set_, [&](const Piece& piece, bool is_batch) {
    return run_with_mutant(*workers[0], set_, piece, workspace_.session().config().limits, {},
                           false,
                           /*fail_fast=*/is_batch || piece.tests.size() == 1);
  });
}

std::optional<std::string> RebuildEngine::compile_error(const Mutant& mutant) {
  const BuildResult result = build_with(mutant);
  if (result.succeeded()) {
    return std::nullopt;
  }
  const Verdict verdict = verdict_of_failed_build(result);
  if (verdict.status == Status::error) {
    throw failure("cannot tell whether '{}' compiles: {}.", mutant.id, verdict.reason);
  }
  return verdict.status == Status::invalid ? std::optional(verdict.reason) : std::nullopt;
}

Verdict RebuildEngine::verdict_of_failed_build(const BuildResult& result) {
  const std::string output =
      replace_all(result.process.output, workspace_.copy().source().string() + "/", "");
  const std::string error = first_error(output);
  if (std::ranges::any_of(result.compiler_runs, &CompilerRun::failed)) {
    return {error.empty() || compiler_itself_failed(output) ? Status::error : Status::invalid,
            Method::build,
            {},
            error.empty() ? "the compiler failed without saying why" : error};
  }
  // The build ran the mutated code, as gtest_discover_tests does. That is a detection only if the
  // build is sound without the mutant.
  workspace_.show(background_, survey_.plan);
  if (!workspace_.system().build().succeeded()) {
    return {Status::error, Method::build, {}, "the build fails even without the mutant"};
  }
  return {Status::killed, Method::build, {"the build"}, "a program that the build runs failed"};
}

Verdict RebuildEngine::run_suite() {
  const Workers workers = make_workers({workspace_, point_count_}, set_.groups.size());
  // The first group in order decides, however the workers are scheduled.
  std::vector<Verdict> verdicts(set_.groups.size());
  std::atomic<std::size_t> first_failed = set_.groups.size();
  parallel_for(set_.groups.size(), workers.size(), [&](std::size_t group, std::size_t worker) {
    if (group > first_failed) {
      return;
    }
    const Trial trial = run_with_mutant(*workers[worker], set_, set_.groups[group],
                                        workspace_.session().config().limits, {}, false);
    if (!trial.passed()) {
      verdicts[group] = verdict_of(trial, Method::build);
      for (std::size_t known = first_failed;
           group < known && !first_failed.compare_exchange_weak(known, group);) {
      }
    }
  });
  return first_failed < verdicts.size() ? verdicts[first_failed]
                                        : Verdict{Status::survived, Method::build};
}

} // namespace assay
