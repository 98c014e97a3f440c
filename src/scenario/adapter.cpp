#include "scenario/adapter.h"

#include "process/program_version.h"
#include "sandbox/sandbox.h"
#include "scenario/checkpoint.h"
#include "support/file_lock.h"
#include "support/hash.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

namespace assay::scenario {
namespace {

std::string fingerprint_of(const RunSettings& settings, const std::vector<Case>& cases,
                           const RunPlace& place) {
  std::string fingerprint =
      hash_of(pack({settings.adapter, version_of_program(settings.adapter, place.directory),
                    settings.repeat, settings.timeout, settings.columns}));
  for (const Case& one : cases) {
    fingerprint = hash_of(fingerprint.append(input_of(one, settings.columns)));
  }
  return fingerprint;
}

/// The cases that an interrupted run has finished. Any other checkpoint is renamed to `.previous`.
std::vector<CaseRun> resumed(const RunSettings& settings, const RunOptions& options,
                             Console& console) {
  std::optional<Record> earlier = read_checkpoint(options.checkpoint);
  if (!earlier) {
    return {};
  }
  const bool could_go_on = !earlier->is_finished && !options.is_fresh;
  if (could_go_on && earlier->settings.fingerprint == settings.fingerprint) {
    // Run these again: the environment failed them, and it may have been fixed since.
    std::erase_if(earlier->runs,
                  [](const CaseRun& run) { return run.verdict() == Verdict::infra_fail; });
    console.note(fmt::format("Resuming: {} of {} are done.", with_commas(earlier->runs.size()),
                             count_of(settings.planned, "case")));
    return std::move(earlier->runs);
  }
  if (could_go_on) {
    console.note("The interrupted run had other cases or another adapter, so this starts anew.");
  }
  const fs::path previous = options.checkpoint.native() + ".previous";
  read_checkpoint(previous); // Throws if it is a file of the user's.
  fs::rename(options.checkpoint, previous);
  return {};
}

} // namespace

Adapter::Adapter(const RunSettings& settings, const RunPlace& place, std::size_t number)
    : settings_(settings), place_(place), folder_(place.scratch / fmt::format("job-{}", number)),
      executor_(Sandbox::for_unchanged_program(place.helper)) {}

ProcessResult Adapter::run_once(const Case& one, std::size_t attempt) {
  // No more than is kept of a program's output, so that no check can be lost.
  constexpr std::uint64_t most_output = 16 << 20;
  remove_tree(folder_);
  fs::create_directories(folder_ / "tmp");
  write_file(folder_ / "case.json", input_of(one, settings_.columns));
  Environment environment = variables_of(one, settings_.columns);
  environment["ASSAY_ATTEMPT"] = std::to_string(attempt);
  environment["TMPDIR"] = folder_ / "tmp";
  environment["PWD"] = place_.directory;
  environment.merge(current_environment());
  return executor_.run({.command = {settings_.adapter, place_.directory, std::move(environment)},
                        .limits = {.seconds = settings_.timeout, .output = most_output},
                        .input_file = folder_ / "case.json"});
}

CaseRun Adapter::run(const Case& one) {
  CaseRun run{one};
  for (std::size_t attempt = 1; attempt <= settings_.repeat; ++attempt) {
    run.attempts.push_back(attempt_of(run_once(one, attempt)));
  }
  return run;
}

Record run_cases(RunSettings settings, const std::vector<Case>& cases, const RunPlace& place,
                 const RunOptions& options, Console& console) {
  settings.planned = cases.size();
  settings.fingerprint = fingerprint_of(settings, cases, place);
  const FileLock lock(place.scratch.parent_path() /
                          (hash_of(options.checkpoint.native()) + ".lock"),
                      [&](const std::string& holder) {
                        console.note("Waiting for process " + holder + ", which runs this model.");
                      });
  Record record{settings, resumed(settings, options, console)};
  Checkpoint checkpoint(options.checkpoint, record);
  std::vector<CaseRun> runs(cases.size());
  Progress progress(console, "Running " + count_of(cases.size(), "case"), cases.size());
  for (CaseRun& run : record.runs) {
    runs[run.one.number - 1] = std::move(run);
  }
  std::deque<Adapter> adapters;
  for (std::size_t job = 0; job < options.jobs; ++job) {
    adapters.emplace_back(settings, place, job);
  }
  parallel_for(cases.size(), options.jobs, [&](std::size_t index, std::size_t thread) {
    if (runs[index].attempts.empty()) {
      runs[index] = adapters[thread].run(cases[index]);
      checkpoint.add(runs[index]);
    }
    progress.advance();
  });
  checkpoint.finish();
  return {settings, std::move(runs), true};
}

} // namespace assay::scenario
