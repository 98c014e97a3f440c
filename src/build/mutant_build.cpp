#include "build/mutant_build.h"

#include "execution/timeouts.h"
#include "support/mapped.h"
#include "support/secrets.h"
#include "support/text.h"

#include <algorithm>
#include <utility>

namespace assay {
namespace {

bool compiler_itself_failed(std::string_view output) {
  return contains(output, "internal compiler error") || contains(output, "Killed signal") ||
         contains(output, "command failed due to signal") || contains(output, "out of memory") ||
         contains(output, "terminated with signal");
}

/// A build that does not end has failed, and no test has run that could time out.
Verdict detection_by(const ProcessResult& failed) {
  return {Status::killed,
          Method::build,
          {"the build"},
          failed.hit_limit() ? "the build " + describe_ending(failed)
                             : "a program that the build runs failed"};
}

Verdict failure_of_control(std::string_view output) {
  const std::vector<std::string_view> lines = split_lines(trim(output));
  const auto refused = std::ranges::find_if(lines, tells_of_confinement);
  return {Status::error,
          Method::build,
          {},
          "the build fails even without the mutant" +
              (refused == lines.end()
                   ? (lines.empty() ? "" : ": " + in_brief(mask_secrets(lines.back()), 200))
                   : fmt::format(", in the sandbox, which [limits] sandbox = false lifts: {}",
                                 in_brief(mask_secrets(*refused), 200)))};
}

std::string output_with_own_paths(const BuildResult& result, const Workspace& workspace) {
  return with_own_paths(result.process.output, workspace.copy().own_paths());
}

} // namespace

MutantBuild::MutantBuild(Workspace& workspace, std::uint32_t point_count, Lane lane)
    : workspace_(workspace), lane_(lane),
      jobs_(static_cast<unsigned>(workspace.project().jobs / lane.count)),
      copy_(workspace.project().sandbox, workspace.copy_site(),
            workspace.project().private_folder(workspace.copy().folder(), "mutant", lane.number),
            /*note_reads=*/false),
      runner_(workspace.runner(), copy_, jobs_), needs_(workspace.build_needs()),
      point_count_(point_count) {
  needs_.disk = copy_.site().size;
}

void MutantBuild::work_as_by_hand() {
  runner_.keep_own_flags();
  is_by_hand_ = true;
}

ControlRunner MutantBuild::control_for(const TestSet& set) {
  if (workspace_.project().sandbox.is_off()) {
    return nullptr;
  }
  return [this, &set](const TestBatch& batch, const TrialOptions& options) {
    const std::scoped_lock lock(control_mutex_);
    if (!control_) {
      const LockedProject& project = workspace_.project();
      control_.emplace(worker_site(), project.sandbox,
                       project.private_folder(copy_.site().shown_at, "control", lane_.number));
    }
    return run_trial(*control_, set, batch, options);
  };
}

WorkerSite MutantBuild::worker_site() const {
  return {.copy = copy_.site(),
          .points = point_count_,
          .has_random_addresses = is_by_hand_,
          .slowness = lane_.slowness};
}

const Workers& MutantBuild::workers(std::size_t wanted) {
  WorkerSite site = worker_site();
  site.copy.original = copy_.actual_path(site.copy.shown_at);
  workers_.clear(); // The new ones use the same folders.
  workers_ = make_workers(workspace_.project(), site, std::min<std::size_t>(wanted, jobs_),
                          lane_.number * jobs_);
  return workers_;
}

std::vector<TrialRunner> MutantBuild::runners(const TestSet& set, std::size_t wanted) {
  return mapped(workers(wanted), [&](const auto& worker) {
    return runner_on(*worker, set, workspace_.project().config.limits, control_for(set));
  });
}

Limits MutantBuild::limits() const {
  constexpr double time_to_start = 2;
  Limits limits = limits_for(needs_, workspace_.project().config.limits);
  limits.seconds += time_to_start;
  return limits;
}

void MutantBuild::show(const Texts& texts) {
  workers_.clear();
  copy_.restore();
  edited_.clear();
  for (const auto& [name, text] : texts) {
    const fs::path path = copy_.actual_path(workspace_.copy().source() / name);
    write_file(path, text);
    touch(path);
    edited_.push_back(name);
  }
}

void MutantBuild::show(const Mutant& mutant, const std::vector<Edit>& edits) {
  Texts texts;
  for (const std::string& name : edited_files(mutant)) {
    texts[name] = apply_edits(edits, name, workspace_.copy().original_text(name));
  }
  show(texts);
}

BuildResult MutantBuild::build_variant(const Texts& texts, const Environment& variables,
                                       bool is_anew) {
  show(texts);
  runner_.set_variables(variables);
  builds_anew_ = is_anew;
  return build_within({});
}

BuildResult MutantBuild::build_within(const Limits& limits) {
  runner_.limits = limits;
  runner_.limits.seconds *= lane_.slowness;
  return builds_anew_ ? workspace_.build_anew(runner_) : workspace_.rebuild(runner_, edited_);
}

BuildResult MutantBuild::build_control(const Mutant& mutant) {
  show(mutant, {});
  const auto patience = static_cast<double>(workspace_.project().config.limits.baseline_seconds);
  return build_within({.seconds = std::max(patience, limits().seconds)});
}

std::optional<Verdict> MutantBuild::verdict_of_tools(const BuildResult& result) const {
  if (result.process.ending == Ending::not_started) {
    return Verdict{
        Status::error, Method::build, {}, "the build " + describe_ending(result.process)};
  }
  if (result.process.hit_limit() ||
      std::ranges::none_of(result.compiler_runs, &CompilerRun::failed)) {
    return std::nullopt;
  }
  const std::string output = output_with_own_paths(result, workspace_);
  const std::string error = first_compiler_error(output);
  if (tells_of_confinement(error) || contains(output, "No space left on device")) {
    return std::nullopt;
  }
  return Verdict{error.empty() || compiler_itself_failed(output) ? Status::error : Status::invalid,
                 Method::build,
                 {},
                 error.empty() ? "the compiler failed without saying why" : error};
}

/// The build ran the mutated code, as gtest_discover_tests does. That is a detection only if the
/// build is sound without the mutant, and if it keeps well within the limits on this machine at
/// this moment. Nothing if the mutant is to be built again.
std::optional<Verdict> MutantBuild::verdict_by_control(const Mutant& mutant,
                                                       const ProcessResult& failed) {
  const Limits allowed = limits();
  const BuildResult control = build_control(mutant);
  if (!control.succeeded()) {
    // It may write outside the project, as into a cache; or its rules may work only in a clean
    // tree.
    const bool has_another_way = copy_.cover_machine() || !std::exchange(builds_anew_, true);
    return has_another_way
               ? std::nullopt
               : std::optional(failure_of_control(output_with_own_paths(control, workspace_)));
  }
  Limits used = control.process.used;
  used.seconds /= lane_.slowness;
  raise_needs(needs_, used);
  if (failed.hit_limit() && limits() != allowed) {
    return std::nullopt;
  }
  return detection_by(failed);
}

std::optional<Verdict> MutantBuild::build(const Mutant& mutant) {
  constexpr int most_controls = 4;
  for (int controls = 0;; ++controls) {
    edit(mutant);
    const BuildResult result = build_within(limits());
    if (result.succeeded()) {
      return std::nullopt;
    }
    std::optional<Verdict> verdict = verdict_of_tools(result);
    if (!verdict) {
      verdict = controls < most_controls ? verdict_by_control(mutant, result.process)
                                         : detection_by(result.process);
    }
    if (verdict) {
      return verdict;
    }
  }
}

std::optional<std::string> MutantBuild::compile_error(const Mutant& mutant) {
  const Verdict verdict = build(mutant).value_or(Verdict{Status::survived});
  if (verdict.status == Status::error) {
    throw failure("cannot tell whether '{}' compiles: {}.", mutant.id, verdict.reason);
  }
  return verdict.status == Status::invalid ? std::optional(verdict.reason) : std::nullopt;
}

std::string why_build_failed(const BuildResult& result, const Workspace& workspace) {
  const std::string error = first_compiler_error(output_with_own_paths(result, workspace));
  return error.empty() ? "the build " + describe_ending(result.process) : error;
}

} // namespace assay
