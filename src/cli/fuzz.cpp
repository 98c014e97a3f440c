#include "cli/command.h"
#include "cli/scratch_folder.h"
#include "fuzz/fuzzer.h"
#include "helper/compiler_line.h"
#include "project/suites.h"
#include "reports/fuzzing.h"
#include "runner/fuzz_programs.h"
#include "support/hash.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace assay {

namespace {

using Words = std::vector<std::string>;

fs::path ledger_of(const FuzzSettings& settings, const Project& project) {
  if (!settings.ledger.empty()) {
    return project.root / settings.ledger;
  }
  std::string name = settings.name.substr(0, 100);
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  name += name != settings.name ? "-" + hash_of(settings.name).substr(0, 6) : "";
  return project.ledger_folder() / (name + ".jsonl");
}

/// As when the table names a program in the user's own build folder, or there is no build.
bool runs_as_it_is(const FuzzSettings& settings, const Project& project) {
  const bool can_build = !project.config.build_command.empty() ||
                         fs::exists(project.root / "CMakeLists.txt") ||
                         fs::exists(project.root / "meson.build");
  const std::string program = fs::path(split_words(settings.command).at(0)).lexically_normal();
  return !can_build || (is_executable_file(project.root / program) &&
                        !take_inventory(project.root).contains(program));
}

class FuzzCommand : public CliCommand {
public:
  std::string name() const override { return "fuzz"; }
  std::string summary() const override {
    return "Feed a program seeded inputs, and keep those that break its contract; 'fuzz replay' "
           "runs them again";
  }
  std::string example() const override {
    return "assay fuzz --seed 1 --runs 1000 --alphabet 0123456789.- --reject-exit 1 -- ./parser";
  }
  std::vector<std::string>* trailing_command() override { return &argv_; }

  std::vector<Option> options() override {
    return {{"[NAME]", "", "'replay', and the [[fuzz]] tables to use (default: all)", &words_},
            {"--seed", "N", "Which inputs (default: 1)", &seed_},
            {"--runs", "N", "How many inputs (default: 1000)", &runs_},
            {"--alphabet", "CHARS", "The characters of an input (default: printable ASCII)",
             &alphabet_},
            {"--bytes", "", "Use all bytes in place of an alphabet", &bytes_},
            {"--min-length", "N", "The fewest characters (default: 0)", &min_length_},
            {"--max-length", "N", "The most characters (default: 32)", &max_length_},
            {"--case", "TEXT", "An input that always runs", &cases_},
            {"--dictionary", "FILE", "Words for inputs to hold, one on each line", &dictionary_},
            {"--corpus", "DIR", "Files that always run, and from which others are made", &corpus_},
            {"--input",
             "WAY",
             "stdin, argument or file; @@ in the command marks the place",
             &input_,
             {"stdin", "argument", "file"}},
            {"--reject-exit", "CODE", "An exit status that means a rejection", &reject_exits_},
            {"--reject-output", "REGEX", "What a rejection must print", &reject_output_},
            {"--valid", "REGEX", "An oracle: just the inputs that match must be accepted", &valid_},
            {"--oracle", "COMMAND",
             "An oracle that reads stdin, and exits with 0 for valid and 1 for invalid", &oracle_},
            {"--timeout", "SECONDS",
             "After this long, a run is tried once more and then is a hang (default: 2)",
             &timeout_},
            {"--libfuzzer", "SOURCE", "Build this LLVMFuzzerTestOneInput with the project's code",
             &libfuzzer_},
            {"--ledger", "FILE", "Keep the failures here (default: in assay-fuzz/)", &ledger_},
            jobs_option(jobs_)};
  }

  ExitCode execute(Invocation& invocation) override {
    only_replays_ = !words_.empty() && words_[0] == "replay";
    words_.erase(words_.begin(), words_.begin() + (only_replays_ ? 1 : 0));
    const Project project = invocation.project();
    std::vector<FuzzResult> results;
    for (const FuzzSettings& settings : campaigns(project)) {
      results.push_back(run(with_secrets(with_flags(settings)), project, invocation));
    }
    for (const FuzzResult& result : results) {
      std::ranges::for_each(
          result.warnings, [&](const std::string& warning) { invocation.console().warn(warning); });
    }
    invocation.deliver(render_fuzzing(results, Invocation::style()), json_of_fuzzing(results));
    return std::ranges::all_of(results, [](const FuzzResult& one) { return one.failures.empty(); })
               ? ExitCode::done
               : ExitCode::gate_failed;
  }

private:
  FuzzSettings from_command_line() const {
    if (!words_.empty() || (!argv_.empty() && libfuzzer_)) {
      throw bad_input(
          "name one target: a [[fuzz]] table, --libfuzzer SOURCE, or a command after '--'.");
    }
    const Words target = libfuzzer_ ? Words{*libfuzzer_} : argv_;
    return {.name = fmt::format("{}-{}", fs::path(target[0]).stem().string(),
                                hash_of_parts(target).substr(0, 6)),
            .libfuzzer = libfuzzer_.value_or(""),
            .argv = argv_};
  }

  /// The tables, and for a replay also the campaigns that only a ledger remembers.
  std::vector<FuzzSettings> known_campaigns(const Project& project) const {
    std::vector<FuzzSettings> known = project.config.fuzz;
    std::set<fs::path> ledgers;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(project.ledger_folder(), ignored)) {
      if (entry.path().extension() == ".jsonl") {
        ledgers.insert(entry.path());
      }
    }
    for (const fs::path& file : ledger_ ? std::set{project.root / *ledger_} : ledgers) {
      const auto settings = only_replays_ ? Ledger(file).settings() : std::nullopt;
      if (settings && std::ranges::count(known, settings->name, &FuzzSettings::name) == 0) {
        known.push_back(*settings);
      }
      if (settings && ledger_ && words_.empty()) {
        return {*std::ranges::find(known, settings->name, &FuzzSettings::name)};
      }
    }
    return known;
  }

  std::vector<FuzzSettings> campaigns(const Project& project) const {
    if (!argv_.empty() || libfuzzer_) {
      const FuzzSettings given = with_flags(from_command_line());
      std::optional<FuzzSettings> earlier =
          only_replays_ ? Ledger(ledger_of(given, project)).settings() : given;
      if (!earlier) {
        throw bad_input("there is no ledger for this command. To replay another's inputs on it, "
                        "name that with --ledger.");
      }
      earlier->argv = given.argv;
      earlier->command.clear();
      earlier->libfuzzer = given.libfuzzer;
      return {*earlier};
    }
    std::vector<FuzzSettings> known = known_campaigns(project);
    Words names;
    std::ranges::transform(known, std::back_inserter(names), &FuzzSettings::name);
    for (const std::string& word : words_) {
      if (std::ranges::count(names, word) == 0) {
        throw bad_input("there is no campaign '{}'.{}\nA command to fuzz goes after '--'.", word,
                        suggestion(word, names));
      }
    }
    std::erase_if(known, [&](const FuzzSettings& one) {
      return words_.empty()
                 ? only_replays_ && Ledger(ledger_of(with_flags(one), project)).entries().empty()
                 : std::ranges::count(words_, one.name) == 0;
    });
    if (known.empty()) {
      throw bad_input("there is nothing to {}.",
                      only_replays_
                          ? "replay: no campaign has found a failure here"
                          : "fuzz. Give a command after '--', or a [[fuzz]] table in assay.toml");
    }
    return known;
  }

  FuzzSettings with_flags(FuzzSettings settings) const {
    const auto take = [](auto& setting, const auto& flag) { setting = flag.value_or(setting); };
    take(settings.seed, seed_);
    take(settings.runs, runs_);
    take(settings.min_length, min_length_);
    settings.max_length = max_length_.value_or(std::max(settings.max_length, settings.min_length));
    take(settings.alphabet, alphabet_);
    take(settings.dictionary, dictionary_);
    take(settings.corpus, corpus_);
    take(settings.input, input_);
    take(settings.reject_output, reject_output_);
    take(settings.valid, valid_);
    take(settings.oracle, oracle_);
    take(settings.timeout, timeout_);
    take(settings.ledger, ledger_);
    settings.bytes = settings.bytes || bytes_;
    std::ranges::copy_if(cases_, std::back_inserter(settings.cases), [&](const std::string& one) {
      return std::ranges::count(settings.cases, one) == 0;
    });
    if (!reject_exits_.empty()) {
      settings.reject_exits.clear();
    }
    for (const std::string& status : reject_exits_) { // One that is no number is refused as 0 is.
      settings.reject_exits.push_back(
          static_cast<std::uint64_t>(parse_integer(status).value_or(0)));
    }
    if (runs_ == 0 || alphabet_ == "") {
      throw bad_input("{} leaves nothing to try.", runs_ == 0 ? "--runs 0" : "an empty --alphabet");
    }
    return settings;
  }

  FuzzResult run(FuzzSettings settings, const Project& project,
                 const Invocation& invocation) const {
    Ledger ledger(ledger_of(settings, project));
    if (settings.argv.empty() && trim(settings.command).empty() && settings.libfuzzer.empty()) {
      throw bad_input("{} names no target. Give the command after '--'.", ledger.file().string());
    }
    const ScratchFolder scratch(project, "fuzz");
    FuzzPlace place{project.root, project.root, choose_sandbox(project.config, scratch.helper()),
                    scratch.path(), project.root};
    place.sandbox.require();
    if (place.sandbox.is_off()) {
      invocation.console().warn(place.sandbox.describe());
    }
    if (!settings.libfuzzer.empty() ||
        (!settings.command.empty() && !runs_as_it_is(settings, project))) {
      Session session = invocation.session(jobs_);
      build_fuzz_program(settings, place, session);
      // Within the session, so that no other assay builds there meanwhile.
      return run_in(place, settings, ledger, project, invocation);
    }
    settings.argv = settings.command.empty() ? settings.argv : fuzz_argv(settings, project.root);
    return run_in(place, settings, ledger, project, invocation);
  }

  FuzzResult run_in(const FuzzPlace& place, const FuzzSettings& settings, Ledger& ledger,
                    const Project& project, const Invocation& invocation) const {
    const unsigned jobs = Invocation::jobs(place.sandbox.is_off() ? 1 : jobs_);
    FuzzResult result = fuzz(settings, place, ledger, only_replays_, jobs, invocation.console());
    result.ledger = relative_inside(result.ledger, project.root).value_or(result.ledger);
    return result;
  }

  using Text = std::optional<std::string>;
  using Count = std::optional<std::uint64_t>;

  Words words_, argv_, cases_, reject_exits_;
  Count seed_, runs_, min_length_, max_length_;
  Text alphabet_, dictionary_, corpus_, input_, reject_output_, valid_, oracle_, libfuzzer_,
      ledger_;
  std::optional<double> timeout_;
  bool bytes_ = false;
  bool only_replays_ = false;
  std::uint64_t jobs_ = 0;
};

} // namespace

std::unique_ptr<CliCommand> make_fuzz_command() {
  return std::make_unique<FuzzCommand>();
}

} // namespace assay
