// The commands that run a scenario's cases, or read what came of them.
#include "reports/scenario/run.h"

#include "cli/scenario_flags.h"
#include "reports/scenario/delimited.h"
#include "scenario/adapter.h"
#include "scenario/checkpoint.h"
#include "support/hash.h"
#include "support/mapped.h"
#include "support/secrets.h"
#include "support/text.h"
#include "workspace/scratch_folder.h"

namespace assay {
namespace {

using scenario::CaseRun;
using scenario::Record;
using scenario::RunSettings;
using Words = std::vector<std::string>;

Option checkpoint_option(std::string& file) {
  return {"--checkpoint", "FILE", "The run's record (default: in .assay/scenario)", &file};
}

fs::path checkpoint_of(const std::string& named, const std::string& model,
                       const Invocation& invocation) {
  const fs::path root = fs::weakly_canonical(fs::absolute(invocation.directory()));
  if (!named.empty()) {
    return fs::weakly_canonical(root / named);
  }
  const fs::path file = relative_to(fs::weakly_canonical(root / model), root);
  return Project{root}.state_folder() / "scenario" /
         fmt::format("{}-{}.jsonl", file.stem().native().substr(0, 100),
                     hash_of(file.native()).substr(0, 6));
}

ExitCode exit_code_of(const Record& record) {
  if (record.count(scenario::Verdict::domain_fail) > 0) {
    return ExitCode::gate_failed;
  }
  return record.count(scenario::Verdict::pass) == record.settings.planned ? ExitCode::done
                                                                          : ExitCode::refused;
}

/// Where a record goes, and by which goals it is read.
struct Exports {
  std::string csv, html;
  Words minimised, maximised;

  std::vector<Option> options(std::vector<Option> own) {
    own.insert(own.end(), {{"--minimize", "METRIC", "A goal, in place of the model's", &minimised},
                           {"--maximize", "METRIC", "A goal, in place of the model's", &maximised},
                           {"--csv", "FILE", "Also write the cases for a spreadsheet", &csv},
                           {"--html", "FILE", "Also write the result as a page", &html}});
    return own;
  }

  void check(const Outputs& outputs) const {
    outputs.check(csv);
    outputs.check(html);
    if (csv == "-" || html == "-") {
      throw bad_input("--csv and --html need a file: the text goes to stdout.");
    }
  }

  std::vector<scenario::Goal> goals(const std::vector<scenario::Goal>& otherwise) const {
    std::vector<scenario::Goal> asked;
    for (const Words* metrics : {&minimised, &maximised}) {
      for (const std::string& metric : *metrics) {
        asked.push_back({metric, metrics == &maximised});
      }
    }
    return asked.empty() ? otherwise : asked;
  }

  void deliver(const Record& record, const Invocation& invocation) const {
    const scenario::Findings findings(record);
    if (!csv.empty()) {
      const std::vector<const CaseRun*> runs =
          mapped(record.runs, [](const CaseRun& run) { return &run; });
      invocation.outputs().write(csv, render_csv(table_of_cases(runs, record.settings)));
    }
    if (!html.empty()) {
      invocation.outputs().write(html, render_scenario_html(findings));
    }
    invocation.deliver(render_scenario_run(findings, Invocation::style()),
                       invocation.wants_json() ? json_of_scenario_run(findings) : OrderedJson());
  }
};

/// How the adapter is run.
struct AdapterFlags {
  Words argv;
  std::optional<std::uint64_t> repeat;
  std::optional<double> timeout;
  std::string checkpoint;

  std::vector<Option> options(std::vector<Option> own) {
    own.insert(own.end(),
               {{"--repeat", "N", "Run each case N times, to expose unstable verdicts", &repeat},
                {"--timeout", "SECONDS", "For one case (default: 60)", &timeout},
                checkpoint_option(checkpoint)});
    return own;
  }

  void apply_to(RunSettings& settings) const {
    constexpr double a_day = 86'400;
    constexpr std::uint64_t most_repeats = 10'000;
    settings.adapter = argv.empty() ? settings.adapter : argv;
    for (std::string& word : settings.adapter) {
      word = Secrets::of_this_process().reveal(word, settings.variables);
    }
    settings.repeat = repeat.value_or(1);
    settings.timeout = timeout.value_or(settings.timeout);
    settings.checkpoint = checkpoint;
    if (settings.repeat == 0 || settings.repeat > most_repeats) {
      throw bad_input("--repeat must be from 1 to {}.", with_commas(most_repeats));
    }
    if (!(settings.timeout > 0) || settings.timeout > a_day) {
      throw bad_input("the time-out must be a number of seconds above 0, and at most a day.");
    }
    if (settings.adapter.empty()) {
      throw bad_input("there is no adapter to run the cases. Give its command after '--'.");
    }
  }
};

RunSettings settings_of(const scenario::Plan& plan) {
  return {.model = plan.settings().model,
          .title = plan.model().title,
          .reach = plan.describe_reach(),
          .columns = plan.columns(),
          .goals = plan.model().goals};
}

scenario::RunPlace place_of(const Invocation& invocation, const ScratchFolder& scratch) {
  return {fs::canonical(invocation.directory()), scratch.helper(), scratch.path()};
}

class ScenarioRunCommand : public CliCommand {
public:
  ScenarioRunCommand()
      : CliCommand("scenario run", "Hand each selected case to an adapter",
                   "assay scenario run checkout.json --strength 2 -- build/adapter") {}
  Words* trailing_command() override { return &adapter_.argv; }
  std::vector<Option> options() override {
    return flags_.options(exports_.options(adapter_.options(
        {jobs_option(jobs_), {"--fresh", "", "Do not resume an interrupted run", &is_fresh_}})));
  }

  ExitCode execute(Invocation& invocation) override {
    exports_.check(invocation.outputs());
    const auto plan = flags_.plan(invocation);
    const std::vector<scenario::Case> cases = plan->cases();
    RunSettings settings = settings_of(*plan);
    settings.goals = exports_.goals(settings.goals);
    adapter_.apply_to(settings);
    const scenario::RunOptions options{
        checkpoint_of(adapter_.checkpoint, settings.model, invocation), is_fresh_,
        Invocation::jobs(jobs_)};
    const ScratchFolder scratch(Project{invocation.directory()}, "scenario");
    const Record record = scenario::run_cases(settings, cases, place_of(invocation, scratch),
                                              options, invocation.console());
    exports_.deliver(record, invocation);
    return exit_code_of(record);
  }

private:
  ScenarioFlags flags_;
  AdapterFlags adapter_;
  Exports exports_;
  std::uint64_t jobs_ = 0;
  bool is_fresh_ = false;
};

class ScenarioReportCommand : public CliCommand {
public:
  ScenarioReportCommand()
      : CliCommand("scenario report", "Show or export a model's last run",
                   "assay scenario report checkout.json --html checkout.html") {}
  std::vector<Option> options() override {
    return exports_.options(
        {{"MODEL", "", "The model that was run", &model_}, checkpoint_option(checkpoint_)});
  }

  ExitCode execute(Invocation& invocation) override {
    exports_.check(invocation.outputs());
    auto record = scenario::read_checkpoint(checkpoint_of(checkpoint_, model_, invocation));
    if (!record) {
      throw bad_input("{} has not been run here. Start with 'assay scenario run'.", model_);
    }
    record->settings.goals = exports_.goals(record->settings.goals);
    record->settings.checkpoint = checkpoint_;
    exports_.deliver(*record, invocation);
    return ExitCode::done;
  }

private:
  std::string model_, checkpoint_;
  Exports exports_;
};

class ScenarioReplayCommand : public CliCommand {
public:
  ScenarioReplayCommand()
      : CliCommand("scenario replay", "Run one case again, and show all that it prints",
                   "assay scenario replay checkout.json 17") {}
  Words* trailing_command() override { return &adapter_.argv; }
  std::vector<Option> options() override {
    return flags_.options(adapter_.options({{"CASE", "", "Its number, or its id", &wanted_}}));
  }

  ExitCode execute(Invocation& invocation) override {
    Record record = chosen(invocation);
    adapter_.apply_to(record.settings);
    const ScratchFolder scratch(Project{invocation.directory()}, "scenario");
    const scenario::RunPlace place = place_of(invocation, scratch);
    scenario::Adapter adapter(record.settings, place, 0);
    CaseRun& run = record.runs[0];
    std::string text = printable(describe(run.one, record.settings.columns)) + "\n";
    for (std::size_t attempt = 1; attempt <= record.settings.repeat; ++attempt) {
      const ProcessResult result = adapter.run_once(run.one, attempt);
      const auto& judged = run.attempts.emplace_back(scenario::attempt_of(result));
      text += (result.output.empty() ? "" : quote_tail(result.output, SIZE_MAX)) +
              name_of(judged.verdict) +
              (judged.reason.empty() ? "" : ": " + printable(judged.reason)) + "\n";
    }
    invocation.deliver(text, json_of_scenario_run(scenario::Findings(record)));
    return exit_code_of(record);
  }

private:
  bool is_wanted(const scenario::Case& one) const {
    return one.id == wanted_ || std::to_string(one.number) == wanted_;
  }

  /// From the last run, unless flags choose other cases or it does not have this one.
  Record chosen(const Invocation& invocation) const {
    const ScenarioSettings& asked = flags_.settings;
    auto last =
        scenario::read_checkpoint(checkpoint_of(adapter_.checkpoint, asked.model, invocation));
    const auto alone = [](RunSettings settings, const scenario::Case& one) {
      settings.planned = 1;
      return Record{std::move(settings), {{one}}, true};
    };
    if (last && asked == ScenarioSettings{asked.model}) {
      for (const CaseRun& run : last->runs) {
        if (is_wanted(run.one)) {
          return alone(last->settings, run.one);
        }
      }
    }
    const auto plan = flags_.plan(invocation);
    RunSettings settings = settings_of(*plan);
    settings.adapter = last ? last->settings.adapter : Words();
    settings.variables = last ? last->settings.variables : Words();
    for (const scenario::Case& one : plan->cases()) {
      if (is_wanted(one)) {
        return alone(settings, one);
      }
    }
    throw bad_input("{} has no case '{}' at {}. 'assay scenario candidates' lists them.",
                    asked.model, wanted_, plan->describe_reach());
  }

  ScenarioFlags flags_;
  AdapterFlags adapter_;
  std::string wanted_;
};

} // namespace

const CommandMaker make_scenario_run_command = make_command<ScenarioRunCommand>;
const CommandMaker make_scenario_report_command = make_command<ScenarioReportCommand>;
const CommandMaker make_scenario_replay_command = make_command<ScenarioReplayCommand>;

} // namespace assay
