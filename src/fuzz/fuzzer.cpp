#include "fuzz/fuzzer.h"

#include "fuzz/checkpoint.h"
#include "fuzz/dictionary.h"
#include "fuzz/generator.h"
#include "fuzz/libfuzzer.h"
#include "fuzz/program_files.h"
#include "fuzz/shrink.h"
#include "process/program_version.h"
#include "process/variables.h"
#include "support/hash.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/text.h"
#include "support/version.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace assay {
namespace {

constexpr std::size_t most_shrinking_runs = 5000;
/// Kept low, since each run that hangs takes the whole time-out.
constexpr std::size_t most_hanging_runs = 12;

constexpr const char* generated_inputs = "input";

/// The inputs to replay. A hang costs a whole time-out, so its shrunk form takes its place.
std::vector<std::string> regressions_in(const std::vector<LedgerEntry>& entries) {
  const bool has_shrunk_hang = std::ranges::any_of(
      entries, [](const LedgerEntry& entry) { return entry.cause == hang_cause && entry.shrunk; });
  std::set<std::string> known;
  for (const LedgerEntry& entry : entries) {
    if (entry.cause != hang_cause || !has_shrunk_hang) {
      known.insert(entry.input);
    }
    if (entry.shrunk) {
      known.insert(*entry.shrunk);
    }
  }
  return {known.begin(), known.end()};
}

class Fuzzer {
public:
  Fuzzer(const FuzzSettings& settings, const FuzzPlace& place, Ledger& ledger,
         const FuzzOptions& options, Console& console)
      : is_libfuzzer_(is_libfuzzer(settings, place)),
        settings_(ready_to_run(settings, is_libfuzzer_)), place_(place), ledger_(ledger),
        options_(options), console_(console), checkpoint_(options.checkpoint, place.project),
        version_(version_of_program(settings_.argv, place.directory)),
        result_{settings.name, "replay", settings.seed, ledger.file()} {
    const auto note_reads = [this](const ProcessResult& run) {
      checkpoint_.note_reads(reads_of_run(run, place_, options_.ledgers));
    };
    for (unsigned number = 0; number < options.jobs; ++number) {
      targets_.push_back(std::make_unique<Target>(settings_, place, number, note_reads));
    }
    FuzzSettings recorded = settings;
    if (!settings.command.empty() || !settings.libfuzzer.empty()) {
      recorded.argv.clear(); // It is made anew each time, and holds paths of this machine.
    }
    ledger.begin(without_secrets(recorded));
  }

  FuzzResult run() {
    FuzzSettings sources = settings_;
    if (options_.only_replays) { // A replay needs neither of these, and they may have been deleted.
      sources.dictionary = sources.corpus = "";
    }
    const Generator generator(language_of(sources, place_.project), settings_);
    replay(options_.checkpoint.empty() ? ledger_.entries() : resume_or_begin(generator));
    if (!options_.only_replays) {
      ledger_.renew_contract();
      is_libfuzzer_ ? explore_with_libfuzzer(generator) : explore(generator);
    }
    for (auto& [cause, group] : groups_) {
      result_.failures.push_back(std::move(group));
    }
    parallel_for(result_.failures.size(), targets_.size(),
                 [&](std::size_t index, std::size_t thread) {
                   shrink(result_.failures[index], generator.language(), *targets_[thread]);
                 });
    return std::move(result_);
  }

private:
  std::string fingerprint(const Language& language) const {
    FuzzSettings settings = settings_;
    settings.argv.clear(); // `version_` stands for it, since a build may choose another path.
    return hash_of(pack({settings, version_, language.words, language.samples, generator_version,
                         assay_version()}));
  }

  /// Returns the ledger's entries from before the campaign, which are those to replay.
  std::vector<LedgerEntry> resume_or_begin(const Generator& generator) {
    const CampaignStart now{fingerprint(generator.language()),
                            hash_of(pack(lasting_environment({}))), ledger_.entries()};
    if (auto entries = checkpoint_.resume(now, console_)) {
      const std::size_t rounds = ((settings_.runs - 1) / runs_per_round) + 1;
      console_.note(fmt::format(
          "Resuming: {} of {} are done.",
          with_commas(checkpoint_.count_done(is_libfuzzer_ ? libfuzzer_rounds : generated_inputs)),
          is_libfuzzer_ ? count_of(rounds, "round") : count_of(generator.count(), "input")));
      return std::move(*entries);
    }
    checkpoint_.begin(now);
    return now.ledger;
  }

  /// What `run` gives, or what it gave before an interruption.
  Response step(const std::string& series, std::size_t index,
                const std::function<Response()>& run) {
    return restored_response(
        checkpoint_.step(series, index, [&] { return stored_response(run()); }));
  }

  /// Under the lock, for which every thread waits before its next input.
  void note_failure(const std::string& input, const Response& response) {
    FailureGroup& group = groups_[response.cause];
    if (!response.is_unsteady) {
      const LedgerEntry entry{input,           std::nullopt,   response.cause,
                              response.output, settings_.seed, version_};
      checkpoint_.note_entry(entry);
      ledger_.add(entry);
    }
    if (group.count == 0 || std::tuple(response.is_unsteady, input.size(), input) <
                                std::tuple(group.is_unsteady, group.input.size(), group.input)) {
      group.input = input;
      group.error = response.output;
      group.is_unsteady = response.is_unsteady;
    }
    group.cause = response.cause;
    group.count += counted_.emplace(response.cause, input).second ? 1 : 0;
  }

  void replay(const std::vector<LedgerEntry>& entries) {
    for (const LedgerEntry& entry : entries) {
      if (entry.shrunk) {
        shrunk_before_.emplace(std::pair(entry.cause, entry.input), *entry.shrunk);
        originals_.emplace(std::pair(entry.cause, *entry.shrunk), entry.input);
      }
    }
    const std::vector<std::string> inputs = regressions_in(entries);
    result_.replayed = inputs.size();
    if (!inputs.empty()) {
      console_.note(fmt::format("Replaying {} from the ledger", count_of(inputs.size(), "input")));
    }
    parallel_for(inputs.size(), targets_.size(), [&](std::size_t index, std::size_t thread) {
      const Response response =
          step("ledger", index, [&] { return targets_[thread]->respond_to(inputs[index]); });
      const std::scoped_lock lock(mutex_);
      if (response.answer == Answer::failure) {
        // Record the failure of a shrunk form under the input that it came from.
        const auto original = originals_.find({response.cause, inputs[index]});
        note_failure(original != originals_.end() ? original->second : inputs[index], response);
        groups_[response.cause].is_known = true;
        ++result_.still_failing;
      }
    });
  }

  void explore(const Generator& generator) {
    result_.engine = "assay";
    Progress progress(console_, "Running " + count_of(generator.count(), "input"),
                      generator.count() - checkpoint_.count_done(generated_inputs));
    parallel_for(generator.count(), targets_.size(), [&](std::size_t index, std::size_t thread) {
      const Response response = step(generated_inputs, index, [&] {
        return targets_[thread]->respond_to(generator.input(index));
      });
      const std::scoped_lock lock(mutex_);
      if (response.answer == Answer::failure) {
        note_failure(generator.input(index), response);
        ++result_.failed;
      } else {
        ++(response.answer == Answer::accepted ? result_.accepted : result_.rejected);
      }
      progress.advance(checkpoint_.is_done(generated_inputs, index) ? 0 : 1);
    });
    warn_if_one_sided(generator.count());
  }

  void warn_if_one_sided(std::size_t count) {
    const auto warn = [&](const char* what, const char* advice) {
      result_.warnings.push_back(fmt::format("all {} {}, so this campaign shows little. {}",
                                             count_of(count, "input"), what, advice));
    };
    if (result_.accepted == count) {
      warn("were accepted",
           "Widen the alphabet or the lengths, or check that the program reads its input.");
    } else if (result_.rejected == count) {
      warn("were rejected",
           "Narrow the alphabet, or add a dictionary or a corpus of valid inputs.");
    } else if (result_.failed == count) {
      warn("failed", "Check the command, and name the status of a rejection with --reject-exit.");
    }
  }

  void explore_with_libfuzzer(const Generator& generator) {
    result_.engine = "libFuzzer";
    const Progress progress(console_, "Running libFuzzer", 0);
    LibFuzzerRun run = run_libfuzzer(settings_, generator, *targets_[0], checkpoint_);
    if (run.failing_input) {
      const Response again =
          step("artifact", 0, [&] { return targets_[0]->respond_to(*run.failing_input); });
      run.response.is_unsteady = true;
      if (again.answer == Answer::failure || !run.response.may_be_machine) {
        note_failure(*run.failing_input, again.answer == Answer::failure ? again : run.response);
        result_.failed = 1;
      } else {
        result_.warnings.push_back(
            fmt::format("libFuzzer stopped early ({}), on an input that passes by itself.",
                        run.response.cause));
      }
    }
    result_.accepted = run.inputs - std::min(run.inputs, result_.failed);
  }

  void shrink(FailureGroup& group, const Language& language, Target& target) {
    if (group.is_unsteady) {
      group.shrunk = group.input;
      return;
    }
    const std::string error_as_found = group.error;
    std::size_t runs = 0;
    std::size_t hangs_left = most_hanging_runs;
    std::set<std::string> tried;
    const auto respond_once = [&](const std::string& input, double seconds) {
      return step("shrink " + hash_of_parts({group.cause, group.input}), runs++,
                  [&] { return target.respond_once(input, seconds); });
    };
    const auto keeps_cause = [&](const std::string& input) {
      if (runs == most_shrinking_runs || hangs_left == 0 || !tried.insert(hash_of(input)).second) {
        return false;
      }
      const Response response = respond_once(input, settings_.timeout);
      hangs_left -= response.cause == hang_cause ? 1 : 0;
      group.error = response.cause == group.cause ? response.output : group.error;
      return response.cause == group.cause;
    };
    const Shrinker<std::string> shrinker{
        [&](const std::string& input, std::size_t pass) { return language.smaller(input, pass); },
        [&](const std::vector<std::string>& candidates) {
          const auto kept = std::ranges::find_if(candidates, keeps_cause);
          return kept != candidates.end() ? std::optional<std::size_t>(kept - candidates.begin())
                                          : std::nullopt;
        }};
    const auto before = shrunk_before_.find({group.cause, group.input});
    if (before != shrunk_before_.end() && keeps_cause(before->second)) {
      group.shrunk = before->second;
      return;
    }
    tried = {hash_of(group.input)};
    group.shrunk = shrinker.shrink(group.input);
    // The shrunk form, too, has to fail a second time.
    if (group.shrunk != group.input &&
        respond_once(group.shrunk, 2 * settings_.timeout).cause != group.cause) {
      group.shrunk = group.input;
      group.error = error_as_found;
    }
    ledger_.add({group.input, group.shrunk, group.cause, group.error, settings_.seed, version_});
  }

  /// A cause, and an input.
  using Failure = std::pair<std::string, std::string>;

  const bool is_libfuzzer_;
  const FuzzSettings settings_;
  const FuzzPlace& place_;
  Ledger& ledger_;
  const FuzzOptions& options_;
  Console& console_;
  FuzzCheckpoint checkpoint_;
  const std::string version_;
  std::vector<std::unique_ptr<Target>> targets_;
  FuzzResult result_;
  std::map<std::string, FailureGroup> groups_;
  std::set<Failure> counted_;
  std::map<Failure, std::string> shrunk_before_;
  std::map<Failure, std::string> originals_;
  std::mutex mutex_;
};

} // namespace

FuzzResult fuzz(const FuzzSettings& settings, const FuzzPlace& place, Ledger& ledger,
                const FuzzOptions& options, Console& console) {
  FuzzPlace noting = place;
  noting.sandbox =
      place.sandbox.noting(options.checkpoint.empty() ? Noting::nothing : Noting::lookups);
  return Fuzzer(settings, noting, ledger, options, console).run();
}

std::string first_failure(const FuzzSettings& given, const FuzzPlace& place) {
  const bool has_engine = is_libfuzzer(given, place);
  const FuzzSettings settings = ready_to_run(given, has_engine);
  const Generator generator(language_of(settings, place.project), settings);
  Target target(settings, place, 0);
  const auto describe = [](const std::string& input, const Response& response) {
    return fmt::format("{}\nFor the input {}, {}.", response.output, quoted_input(input),
                       response.cause);
  };
  // Only a ledger that is among the project's files, so that a score depends on nothing else.
  if (!settings.ledger.empty()) {
    const Ledger ledger(place.project / settings.ledger);
    for (const std::string& input : regressions_in(ledger.entries())) {
      if (const Response response = target.respond_to(input); response.answer == Answer::failure) {
        return describe(input, response);
      }
    }
  }
  if (has_engine) {
    FuzzCheckpoint none;
    const LibFuzzerRun run = run_libfuzzer(settings, generator, target, none);
    return run.failing_input ? describe(*run.failing_input, run.response) : "";
  }
  for (std::size_t index = 0; index < generator.count(); ++index) {
    const std::string input = generator.input(index);
    if (const Response response = target.respond_to(input); response.answer == Answer::failure) {
      return describe(input, response);
    }
  }
  return "";
}

} // namespace assay
