#include "workflows/fuzz.h"
#include "cli/command.h"
#include "reports/fuzz/fuzzing.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace assay {

namespace {

using Words = std::vector<std::string>;

class FuzzCommand : public CliCommand {
public:
  FuzzCommand()
      : CliCommand(
            "fuzz",
            "Feed a program seeded inputs, and keep those that break its contract; 'fuzz replay' "
            "runs them again",
            "assay fuzz --seed 1 --runs 1000 --alphabet 0123456789.- --reject-exit 1 -- ./parser") {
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
            {"--fresh", "", "Do not resume an interrupted campaign", &is_fresh_},
            jobs_option(jobs_)};
  }

  ExitCode execute(Invocation& invocation) override {
    const bool only_replays = !words_.empty() && words_[0] == "replay";
    const FuzzRequest request{only_replays,
                              {words_.begin() + (only_replays ? 1 : 0), words_.end()},
                              argv_,
                              libfuzzer_,
                              ledger_,
                              std::bind_front(&FuzzCommand::with_flags, this),
                              Invocation::jobs(jobs_),
                              is_fresh_};
    const std::vector<FuzzResult> results =
        run_campaigns(request, invocation.project(), invocation.console());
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

  using Text = std::optional<std::string>;
  using Count = std::optional<std::uint64_t>;

  Words words_, argv_, cases_, reject_exits_;
  Count seed_, runs_, min_length_, max_length_;
  Text alphabet_, dictionary_, corpus_, input_, reject_output_, valid_, oracle_, libfuzzer_,
      ledger_;
  std::optional<double> timeout_;
  bool bytes_ = false;
  bool is_fresh_ = false;
  std::uint64_t jobs_ = 0;
};

} // namespace

const CommandMaker make_fuzz_command = make_command<FuzzCommand>;

} // namespace assay
