#include "cli/command.h"
#include "reports/trace/traces.h"
#include "support/output_file.h"
#include "support/text.h"
#include "support/user_files.h"
#include "trace/learning.h"
#include "workflows/trace_judge.h"

#include <algorithm>

namespace assay {
namespace {

Option judge_option(std::string& command) {
  return {"--judge", "COMMAND", "Ask this command about the states that may be the same", &command};
}

using Words = std::vector<std::string>;

constexpr std::size_t most_model_megabytes = 1024;

/// A folder stands for the traces directly in it.
Words files_among(const Words& names, const fs::path& directory) {
  Words files;
  for (const std::string& name : names) {
    std::set<std::string> inside;
    std::error_code is_no_folder;
    for (const auto& entry : fs::directory_iterator(directory / name, is_no_folder)) {
      const fs::path extension = entry.path().extension();
      if (extension == ".json" || extension == ".jsonl" || extension == ".zip") {
        inside.insert(fs::path(name) / entry.path().filename());
      }
    }
    if (!is_no_folder && inside.empty()) {
      throw bad_input("the folder {} has no .json, .jsonl or .zip file.", name);
    }
    files.insert(files.end(), inside.begin(), inside.end());
    files.insert(files.end(), is_no_folder ? 1 : 0, name);
  }
  return files;
}

Words split_at_commas(const Words& lists) {
  Words words;
  for (const std::string& list : lists) {
    for (const std::string_view word : split(list, ',')) {
      words.insert(words.end(), trim(word).empty() ? 0 : 1, std::string(trim(word)));
    }
  }
  return words;
}

struct Drawings {
  std::string dot, html;

  std::vector<Option> options(std::vector<Option> own) {
    own.insert(own.end(), {{"--dot", "FILE", "Draw the graph for Graphviz", &dot},
                           {"--html", "FILE", "Draw the graph as a page", &html}});
    return own;
  }

  void check(const Outputs& outputs) const {
    outputs.check(dot);
    outputs.check(html);
    if (dot == "-" || html == "-") {
      throw bad_input("--dot and --html need a file: the text goes to stdout.");
    }
  }

  void write(const trace::Model& model, const std::vector<trace::Check>& checks,
             const Outputs& outputs) const {
    if (!dot.empty()) {
      outputs.write(dot, render_trace_dot(model, checks));
    }
    if (!html.empty()) {
      outputs.write(html, render_trace_html(model, checks));
    }
  }
};

class LearnCommand : public CliCommand {
public:
  LearnCommand()
      : CliCommand("trace learn", "Learn the essential states from passing runs",
                   "assay trace learn --effects 'book_*,cancel_*' -o model.json runs/*.json") {}
  std::vector<Option> options() override {
    return drawings_.options(
        {{"TRACE", "", "2 to 10 passing runs, or a folder of them", &names_},
         {"-o,--output", "MODEL", "Write the model here", &output_},
         {"--effects", "GLOB,…", "The steps that change the world", &settings_.effects},
         {"--ignore", "GLOB,…", "Leave out the JSON fields of these names", &settings_.ignored},
         {"--mask", "REGEX", "Take all text that matches to be the same", &settings_.masks},
         {"--exact", "", "Do not mask times and ids", &is_exact_},
         {"--require-ending", "", "A run must also end as one of these did",
          &settings_.requires_ending},
         {"--view", "VIEW", "Of a Playwright trace: page, screenshots or actions", &settings_.view,
          trace::views()},
         judge_option(judge_)});
  }

  ExitCode execute(Invocation& invocation) override {
    if (output_.empty() || output_ == "-") {
      throw bad_input("name the file for the model with -o.");
    }
    const fs::path file = (invocation.directory() / output_).lexically_normal();
    check_writable(file);
    drawings_.check(invocation.outputs());
    settings_.effects = split_at_commas(settings_.effects);
    settings_.ignored = split_at_commas(settings_.ignored);
    settings_.masks_by_default = !is_exact_;
    trace::Model model{.settings = settings_, .judgments = judgments_in(file)};
    if (is_stream(file) || !contains(try_read_file(file).value_or(""), "\"assay_trace_model\"")) {
      invocation.outputs().check(file);
    }
    std::vector<trace::Trace> traces;
    for (const std::string& name : files_among(names_, invocation.directory())) {
      traces.push_back(trace::read_trace_file(name, invocation.directory(), settings_.view));
    }
    Words warnings;
    model = trace::learn(std::move(model), traces,
                         judge_by(judge_, invocation.directory(), invocation.console()), warnings);
    write_output(file, to_text(model));
    drawings_.write(model, {}, invocation.outputs());
    std::ranges::for_each(warnings,
                          [&](const std::string& one) { invocation.console().warn(one); });
    OrderedJson json = json_of_trace_model(model);
    json["warnings"] = warnings;
    invocation.deliver(render_trace_model(model, Invocation::style()), json);
    return ExitCode::done;
  }

private:
  /// Those of the model that is about to be replaced. A trace is never replaced.
  std::map<std::string, trace::Answer> judgments_in(const fs::path& file) const {
    if (!fs::is_regular_file(file)) {
      return {};
    }
    const std::string bytes = read_named_bytes(file, most_model_megabytes);
    try {
      trace::read_trace(output_, bytes, file.parent_path(), "auto");
    } catch (const Error&) {
      try {
        return trace::read_model({output_, decode_text(bytes)}).judgments;
      } catch (const Error&) {
        return {};
      }
    }
    throw bad_input("{} is a trace, and has been left untouched. Name another file after -o.",
                    output_);
  }

  Words names_;
  std::string output_, judge_;
  trace::Settings settings_;
  bool is_exact_ = false;
  Drawings drawings_;
};

/// What `check` and `strength` share.
struct Checker {
  std::string file, judge;
  Words names;
  trace::Model model;

  std::vector<Option> options(const char* traces) {
    return {{"TRACE", "", traces, &names},
            {"--model", "MODEL", "From 'assay trace learn'", &file},
            judge_option(judge)};
  }

  std::vector<trace::Check> run(const Invocation& invocation) {
    if (file.empty()) {
      throw bad_input("name the model with --model. 'assay trace learn' writes one.");
    }
    const fs::path path = (invocation.directory() / file).lexically_normal();
    model = trace::read_model(read_named_text(path, most_model_megabytes));
    const std::size_t answers = model.judgments.size();
    trace::Classifier classifier(model,
                                 judge_by(judge, invocation.directory(), invocation.console()));
    std::vector<trace::Check> checks;
    for (const std::string& name : files_among(names, invocation.directory())) {
      checks.push_back(
          trace::check(model, classifier.sightings_of(trace::read_trace_file(
                                  name, invocation.directory(), model.settings.view))));
      checks.back().file = name;
    }
    if (model.judgments.size() > answers && ::access(path.c_str(), W_OK) == 0) {
      write_output(path, to_text(model));
    }
    if (model.requires_nothing()) {
      invocation.console().warn(fmt::format("{} has no essential state.", file));
    }
    if (classifier.unsure_count() > 0 && !std::ranges::all_of(checks, &trace::Check::passed)) {
      invocation.console().warn(
          fmt::format("{} of states may be the same, and were kept apart. See --judge.",
                      count_of(classifier.unsure_count(), "pair")));
    }
    return checks;
  }
};

class CheckCommand : public CliCommand {
public:
  CheckCommand()
      : CliCommand("trace check", "Check runs against a model",
                   "assay trace check --model model.json run.json") {}
  std::vector<Option> options() override {
    return drawings_.options(checker_.options("The runs to check"));
  }

  ExitCode execute(Invocation& invocation) override {
    drawings_.check(invocation.outputs());
    const std::vector<trace::Check> checks = checker_.run(invocation);
    drawings_.write(checker_.model, checks, invocation.outputs());
    invocation.deliver(render_checks(checker_.model, checks, Invocation::style()),
                       json_of_checks(checker_.model, checks));
    return std::ranges::all_of(checks, &trace::Check::passed) ? ExitCode::done
                                                              : ExitCode::gate_failed;
  }

private:
  Checker checker_;
  Drawings drawings_;
};

class StrengthCommand : public CliCommand {
public:
  StrengthCommand()
      : CliCommand(
            "trace strength",
            "Drop, swap and insert steps of passing runs, and show what the model would notice",
            "assay trace strength --model model.json runs") {}
  std::vector<Option> options() override { return checker_.options("Runs that pass the model"); }

  ExitCode execute(Invocation& invocation) override {
    const std::vector<trace::Check> checks = checker_.run(invocation);
    for (const trace::Check& check : checks) {
      if (!check.passed) {
        throw refusal("{} fails as it is: it {}.\nGive only runs that pass.", check.file,
                      reason_of(check, checker_.model));
      }
    }
    const std::vector<trace::Change> changes = trace::strength_of(checker_.model, checks);
    invocation.deliver(render_trace_strength(changes, Invocation::style()),
                       json_of_trace_strength(changes));
    return ExitCode::done;
  }

private:
  Checker checker_;
};

} // namespace

const CommandMaker make_trace_learn_command = make_command<LearnCommand>;
const CommandMaker make_trace_check_command = make_command<CheckCommand>;
const CommandMaker make_trace_strength_command = make_command<StrengthCommand>;

} // namespace assay
