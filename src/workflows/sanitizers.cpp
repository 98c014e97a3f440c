#include "workflows/sanitizers.h"

#include "execution/timeouts.h"
#include "helper/shim_protocol.h"
#include "rewrite/instrument.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/regex.h"
#include "support/secrets.h"
#include "support/text.h"

#include <algorithm>
#include <mutex>

namespace assay {
namespace {

/// A test may leak, or have undefined behaviour, without any mutant. It is then still good for
/// the other checks.
struct Checks {
  bool leaks = true;
  bool undefined = true;
};

void set_options(Environment& environment, Checks checks) {
  // The last setting of an option counts.
  environment["ASAN_OPTIONS"] += fmt::format(
      ":symbolize=0:allocator_may_return_null=1:detect_odr_violation=0:detect_leaks={:d}",
      checks.leaks);
  environment["UBSAN_OPTIONS"] += fmt::format(":symbolize=0:halt_on_error={:d}", checks.undefined);
}

Texts texts_with_only(const Built& built, const Mutants& mutants) {
  Texts texts;
  for (const auto& [name, hooks] : built.points.hooks()) {
    texts[name] = instrument(built.parsed.texts.at(name), only_switches_of(mutants, hooks)).text;
  }
  return texts;
}

SanitizedRun report_in(const Trial& failed, Checks checks) {
  const std::string& output = failed.process.output;
  SanitizedRun run{"address", "it fails in such a build",
                   hide_secrets(failed.outcome.failures.at(0).name)};
  if (contains(output, "LeakSanitizer: detected")) {
    run.fault = "memory leak";
  } else if (const auto kind = search_for(R"(SUMMARY: AddressSanitizer: ([\w-]+))").find(output)) {
    run.fault = *kind;
  } else if (const auto what = search_for(R"(runtime error: (.*))").find(output);
             what && checks.undefined) {
    run = {"undefined", in_brief(hide_secrets(*what), 100), run.test};
  }
  return run;
}

class SanitizedTests {
public:
  SanitizedTests(Session& session, const Probed& probed, const Workers& workers)
      : session_(session), probed_(probed), workers_(workers), set_(probed.tests) {}

  /// Finds the strictest checks that each program passes without a mutant.
  void choose_checks(const std::set<std::uint32_t>& groups) {
    std::vector<std::uint32_t> open(groups.begin(), groups.end());
    for (const Checks checks : {Checks{}, {.undefined = false}, {.leaks = false}, {false, false}}) {
      for (const std::uint32_t group : open) {
        const std::size_t program = set_.groups[group].program;
        set_.programs[program].command = probed_.tests.programs[program].command;
        set_options(set_.programs[program].command.environment, checks);
        checks_[program] = checks;
      }
      const std::set<std::size_t> failing = programs_that_fail(open);
      std::erase_if(
          open, [&](std::uint32_t group) { return !failing.contains(set_.groups[group].program); });
    }
    for (const std::uint32_t group : open) {
      checks_.erase(set_.groups[group].program);
    }
    warn_of_lost_checks(groups);
  }

  /// Nothing if no test could tell.
  std::optional<SanitizedRun> run(std::size_t mutant, std::size_t worker) const {
    const std::uint32_t point = probed_.built.points.point_of_mutant(mutant);
    bool is_complete = true;
    for (const TestBatch& batch : batches_for(point)) {
      const auto checks = checks_.find(batch.program);
      const Arming arming{Arming::Mode::mutant, point};
      const Trial trial = checks != checks_.end() ? try_batch(batch, arming, worker)
                                                  : Trial{{.status = TestStatus::not_started}};
      if (trial.outcome.status == TestStatus::failed && try_batch(batch, {}, worker).passed() &&
          !try_batch(batch, arming, worker).passed()) {
        return report_in(trial, checks->second);
      }
      is_complete = is_complete && trial.passed() && checks->second.leaks;
    }
    return is_complete ? std::optional(SanitizedRun()) : std::nullopt;
  }

private:
  Trial try_batch(const TestBatch& batch, const Arming& arming, std::size_t worker) const {
    const LimitConfig& limits = session_.project.config.limits;
    const TestCommand& command = set_.programs[batch.program].command;
    const bool is_off = arming.mode == Arming::Mode::off;
    return run_trial(
        *workers_[worker], set_, batch,
        {arming, is_off ? baseline_limits(command, limits) : mutant_limits(command, batch, limits),
         /*fork=*/is_off || !probed_.probe.before_main[batch.program].contains(arming.point)});
  }

  /// The cases that it infects, in one run for each group, the shortest first.
  std::vector<TestBatch> batches_for(std::uint32_t point) const {
    const Probe& probe = probed_.probe;
    const auto by_group = probe.infected_by_group(point);
    std::vector<TestBatch> batches;
    batches.reserve(by_group.size());
    for (const auto& [group, cases] : by_group) {
      batches.push_back(cases.empty() ? probe.batches[group]
                                      : merge_batches(probe.batches_at(cases)));
    }
    std::ranges::stable_sort(batches, {}, &TestBatch::steps);
    return batches;
  }

  std::set<std::size_t> programs_that_fail(const std::vector<std::uint32_t>& groups) const {
    std::set<std::size_t> failing;
    std::mutex mutex;
    parallel_for(groups.size(), workers_.size(), [&](std::size_t position, std::size_t worker) {
      const TestBatch& group = set_.groups[groups[position]];
      if (!try_batch(group, {}, worker).passed()) {
        const std::scoped_lock lock(mutex);
        failing.insert(group.program);
      }
    });
    return failing;
  }

  void warn_of_lost_checks(const std::set<std::uint32_t>& groups) const {
    std::map<std::string, std::vector<std::string>> by_fault;
    for (const std::uint32_t group : groups) {
      const auto checks = checks_.find(set_.groups[group].program);
      const std::string& name = set_.declared[group].name;
      if (checks == checks_.end()) {
        by_fault["fail under AddressSanitizer, and are left out"].push_back(name);
        continue;
      }
      if (!checks->second.leaks) {
        by_fault["leak memory or stop LeakSanitizer, and so cannot show a mutant's leak"].push_back(
            name);
      }
      if (!checks->second.undefined) {
        by_fault["have undefined behaviour, and so cannot show a mutant's"].push_back(name);
      }
    }
    for (const auto& [fault, names] : by_fault) {
      session_.log.warn(
          fmt::format("without any mutant, these tests {}: {}.", fault, some_of(names, 5)));
    }
  }

  Session& session_;
  const Probed& probed_;
  const Workers& workers_;
  TestSet set_;
  std::map<std::size_t, Checks> checks_; ///< By program, for those that pass with any.
};

} // namespace

bool has_own_sanitizer(const Built& built) {
  return std::ranges::any_of(built.workspace->units(), [](const Unit& unit) {
    return std::ranges::any_of(unit.flags, [](const std::string& flag) {
      return flag.starts_with("-fsanitize=") && contains(flag, "address");
    });
  });
}

std::map<std::size_t, SanitizedRun> run_sanitized(Session& session, const Probed& probed,
                                                  const Verdicts& verdicts) {
  Mutants infecting;
  std::set<std::uint32_t> groups;
  for (const auto& [index, verdict] : verdicts) {
    const PointExposure* exposure = probed.exposures().of_switch(index);
    if (verdict.status == Status::survived && exposure != nullptr && !exposure->infected.empty()) {
      infecting.push_back(index);
      std::ranges::copy(probed.probe.deciding(*exposure), std::inserter(groups, groups.end()));
    }
  }
  if (infecting.empty()) {
    return {};
  }
  const Phase phase(session.log, "sanitizers");
  Progress progress(session.log.console, "Building with sanitizers", infecting.size());
  MutantBuild build(*probed.built.workspace, probed.built.points.size());
  if (const BuildResult result = build.build_variant(
          texts_with_only(probed.built, infecting),
          {{ASSAY_SANITIZE_VARIABLE, "1"}, {"ASAN_OPTIONS", "detect_leaks=0"}}, /*is_anew=*/true);
      !result.succeeded()) {
    session.log.warn("no survivor was run with sanitizers, since the project does not build with "
                     "-fsanitize=address,undefined: " +
                     why_build_failed(result, *probed.built.workspace));
    return {};
  }
  progress.relabel(
      fmt::format("Running {} with sanitizers", count_of(infecting.size(), "survivor")));
  const Workers& workers = build.workers(infecting.size());
  SanitizedTests tests(session, probed, workers);
  tests.choose_checks(groups);
  std::map<std::size_t, SanitizedRun> runs;
  std::mutex mutex;
  parallel_for(infecting.size(), workers.size(), [&](std::size_t position, std::size_t worker) {
    if (std::optional<SanitizedRun> run = tests.run(infecting[position], worker)) {
      const std::scoped_lock lock(mutex);
      runs[infecting[position]] = std::move(*run);
    }
    progress.advance();
  });
  return runs;
}

} // namespace assay
