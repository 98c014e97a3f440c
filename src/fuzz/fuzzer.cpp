#include "fuzz/fuzzer.h"

#include "fuzz/dictionary.h"
#include "fuzz/generator.h"
#include "fuzz/libfuzzer.h"
#include "fuzz/shrink.h"
#include "process/program_version.h"
#include "support/hash.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace assay {
namespace {

constexpr std::size_t most_shrinking_runs = 5000;
/// Kept low, since each run that hangs takes the whole time-out.
constexpr std::size_t most_hanging_runs = 12;

/// The inputs to replay. A hang costs a whole time-out, so its shrunk form takes its place.
std::vector<std::string> regressions_in(const Ledger& ledger) {
  const bool has_shrunk_hang = std::ranges::any_of(ledger.entries(), [](const LedgerEntry& entry) {
    return entry.cause == hang_cause && entry.shrunk;
  });
  std::set<std::string> known;
  for (const LedgerEntry& entry : ledger.entries()) {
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
  Fuzzer(const FuzzSettings& settings, const FuzzPlace& place, Ledger& ledger, unsigned jobs,
         Console& console)
      : is_libfuzzer_(is_libfuzzer(settings, place)),
        settings_(ready_to_run(settings, is_libfuzzer_)), place_(place), ledger_(ledger),
        console_(console), version_(version_of_program(settings_.argv, place.directory)),
        result_{settings.name, "replay", settings.seed, ledger.file()} {
    for (unsigned number = 0; number < jobs; ++number) {
      targets_.push_back(std::make_unique<Target>(settings_, place, number));
    }
    FuzzSettings recorded = settings;
    if (!settings.command.empty() || !settings.libfuzzer.empty()) {
      recorded.argv.clear(); // It is made anew each time, and holds paths of this machine.
    }
    ledger.begin(without_secrets(recorded));
  }

  FuzzResult run(bool only_replays) {
    FuzzSettings sources = settings_;
    if (only_replays) { // A replay needs neither of these, and they may have been deleted.
      sources.dictionary = sources.corpus = "";
    }
    const Generator generator(language_of(sources, place_.project), settings_);
    replay();
    if (!only_replays) {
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
  /// Under the lock, for which every thread waits before its next input.
  void note_failure(const std::string& input, const Response& response) {
    FailureGroup& group = groups_[response.cause];
    if (!response.is_unsteady) {
      ledger_.add({input, std::nullopt, response.cause, response.output, settings_.seed, version_});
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

  void replay() {
    for (const LedgerEntry& entry : ledger_.entries()) {
      if (entry.shrunk) {
        shrunk_before_.emplace(std::pair(entry.cause, entry.input), *entry.shrunk);
        originals_.emplace(std::pair(entry.cause, *entry.shrunk), entry.input);
      }
    }
    const std::vector<std::string> inputs = regressions_in(ledger_);
    result_.replayed = inputs.size();
    if (!inputs.empty()) {
      console_.note(fmt::format("Replaying {} from the ledger", count_of(inputs.size(), "input")));
    }
    parallel_for(inputs.size(), targets_.size(), [&](std::size_t index, std::size_t thread) {
      const Response response = targets_[thread]->respond_to(inputs[index]);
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
                      generator.count());
    parallel_for(generator.count(), targets_.size(), [&](std::size_t index, std::size_t thread) {
      const std::string input = generator.input(index);
      const Response response = targets_[thread]->respond_to(input);
      const std::scoped_lock lock(mutex_);
      if (response.answer == Answer::failure) {
        note_failure(input, response);
        ++result_.failed;
      } else {
        ++(response.answer == Answer::accepted ? result_.accepted : result_.rejected);
      }
      progress.advance();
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
    LibFuzzerRun run = run_libfuzzer(settings_, generator, *targets_[0]);
    if (run.failing_input) {
      const Response again = targets_[0]->respond_to(*run.failing_input);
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
    std::size_t runs_left = most_shrinking_runs;
    std::size_t hangs_left = most_hanging_runs;
    std::set<std::string> tried;
    const auto keeps_cause = [&](const std::string& input) {
      if (runs_left == 0 || hangs_left == 0 || !tried.insert(hash_of(input)).second) {
        return false;
      }
      const Response response = target.respond_once(input, settings_.timeout);
      runs_left -= 1;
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
        target.respond_once(group.shrunk, 2 * settings_.timeout).cause != group.cause) {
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
  Console& console_;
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
                bool only_replays, unsigned jobs, Console& console) {
  return Fuzzer(settings, place, ledger, jobs, console).run(only_replays);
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
    for (const std::string& input : regressions_in(Ledger(place.project / settings.ledger))) {
      if (const Response response = target.respond_to(input); response.answer == Answer::failure) {
        return describe(input, response);
      }
    }
  }
  if (has_engine) {
    const LibFuzzerRun run = run_libfuzzer(settings, generator, target);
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
