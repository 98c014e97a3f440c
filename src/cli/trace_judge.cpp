// The second tier of equivalence: a command of the user's, and a ready one that asks a model.
#include "cli/trace_judge.h"

#include "cli/scratch_folder.h"
#include "process/child.h"
#include "support/text.h"
#include "support/user_files.h"

#include <algorithm>

namespace assay {

namespace embedded {
std::string_view judge_prompt();
} // namespace embedded

namespace {

using trace::Answer;

constexpr int patience_in_seconds = 120;

/// Its last line must be the one word, so that "not the same" is never taken for "same".
std::optional<Answer> answer_in(std::string_view output) {
  const std::vector<std::string_view> lines = split_lines(trim(output));
  std::string word = lines.empty() ? "" : to_lower(lines.back());
  std::erase_if(word, [](char letter) { return contains(" .*\"'`", {&letter, 1}); });
  const std::vector<std::string>& names = trace::answer_names();
  const auto found = std::ranges::find(names, word);
  return found != names.end() ? std::optional(static_cast<Answer>(found - names.begin()))
                              : std::nullopt;
}

class CommandJudge {
public:
  CommandJudge(std::string command, const Invocation& invocation)
      : command_(std::move(command)), invocation_(invocation),
        scratch_(Project{invocation.directory()}, "judge"),
        executor_(Sandbox::for_unchanged_program(scratch_.helper())) {}

  std::optional<Answer> ask(const OrderedJson& question) {
    constexpr int most_failures = 3;
    if (failures_ == most_failures) {
      return std::nullopt;
    }
    const fs::path input = scratch_.path() / "question.json";
    const fs::path errors = scratch_.path() / "errors";
    write_file(input, question.dump() + "\n");
    const ProcessResult result =
        executor_.run({.command = {{"/bin/sh", "-c", "exec 2>\"$0\"\n" + command_, errors},
                                   fs::absolute(invocation_.directory()),
                                   current_environment()},
                       .limits = {.seconds = patience_in_seconds + 10},
                       .input_file = input});
    const auto answer = result.succeeded() ? answer_in(result.output) : std::nullopt;
    failures_ = answer ? 0 : failures_ + 1;
    if (!answer) {
      invocation_.console().warn(fmt::format(
          "the judge {}, so this pair is not merged.{}\n{}",
          result.succeeded() ? "did not answer same, different or unsure" : describe_ending(result),
          failures_ == most_failures ? " It will not be asked again." : "",
          quote_tail(result.output + try_read_file(errors).value_or(""), 5)));
    }
    return answer;
  }

private:
  std::string command_;
  const Invocation& invocation_;
  ScratchFolder scratch_;
  Executor executor_;
  int failures_ = 0; ///< In a row.
};

OrderedJson part_for(const JsonNode& state) {
  if (const auto text = state.find("text")) {
    return {{"type", "text"}, {"text", text->text()}};
  }
  const std::string address =
      fmt::format("data:{};base64,{}", state.at("media_type").text(), state.at("base64").text());
  return {{"type", "image_url"}, {"image_url", {{"url", address}}}};
}

class JudgeCommand : public CliCommand {
public:
  std::string name() const override { return "trace judge"; }
  std::string summary() const override {
    return "A ready command for --judge, which asks an OpenAI-compatible endpoint";
  }
  std::string example() const override {
    return "assay trace learn --judge 'assay trace judge --url http://localhost:8080/v1 --name "
           "my-model' -o model.json runs/*.zip";
  }
  std::vector<Option> options() override {
    return {{"--url", "URL", "The endpoint, without /chat/completions", &url_},
            {"--name", "MODEL", "The multimodal model to ask", &model_},
            {"--key-variable", "NAME", "The variable that holds the API key (default: no key)",
             &key_variable_}};
  }

  ExitCode execute(Invocation& invocation) override {
    if (model_.empty() || (!url_.starts_with("http://") && !url_.starts_with("https://"))) {
      throw bad_input("give the endpoint's http or https address with --url, and the model with "
                      "--name. There are no defaults, so that nothing is sent unasked.");
    }
    const NamedText source = read_named_text("-", 3 * trace::most_megabytes);
    const std::string reply = post(request_for(JsonNode::parse(source)), invocation);
    const Json::json_pointer place("/choices/0/message/content");
    const Json parsed = try_parse_json(reply).value_or(Json());
    if (!parsed.contains(place) || !parsed[place].is_string()) {
      throw failure("{} did not answer with a chat completion:\n{}", url_, quote_tail(reply, 5));
    }
    const Answer answer = answer_in(parsed[place].get<std::string>()).value_or(Answer::unsure);
    const std::string& word = trace::answer_names()[static_cast<std::size_t>(answer)];
    invocation.deliver(word + "\n", {{"schema", 1}, {"answer", word}});
    return ExitCode::done;
  }

private:
  OrderedJson request_for(const JsonNode& question) const {
    const OrderedJson states =
        OrderedJson::array({part_for(question.at("first")), part_for(question.at("second"))});
    return {{"model", model_},
            {"messages",
             {{{"role", "system"}, {"content", embedded::judge_prompt()}},
              {{"role", "user"}, {"content", states}}}}};
  }

  std::string post(const OrderedJson& request, const Invocation& invocation) const {
    const Environment environment = current_environment();
    const std::string key(trim(value_in(environment, key_variable_)));
    if (!key_variable_.empty() && key.empty()) {
      throw bad_input("{} is not set. Put the API key in it.", key_variable_);
    }
    const auto curl = find_on_path("curl", value_in(environment, "PATH"));
    if (!curl) {
      throw failure("this judge needs curl. Install it.");
    }
    // The key goes through a file of the user's own, since anyone can read a command line.
    const ScratchFolder scratch(Project{invocation.directory()}, "request");
    fs::permissions(scratch.path(), fs::perms::owner_all);
    write_file(scratch.path() / "headers", "Content-Type: application/json\nExpect:\n" +
                                               (key.empty() ? "" : "Authorization: Bearer " + key));
    write_file(scratch.path() / "body", request.dump());
    const std::string base = url_.substr(0, url_.find_last_not_of('/') + 1);
    const Captured ran =
        capture({{*curl, "--silent", "--show-error", "--fail-with-body", "--globoff", "--max-time",
                  std::to_string(patience_in_seconds), "--header", "@headers", "--data-binary",
                  "@body", base.ends_with("/chat/completions") ? base : base + "/chat/completions"},
                 scratch.path(),
                 environment});
    if (!ran.succeeded) {
      throw failure("{} could not be asked:\n{}", url_, quote_tail(ran.errors + ran.output, 5));
    }
    return ran.output;
  }

  std::string url_, model_, key_variable_;
};

} // namespace

Option judge_option(std::string& command) {
  return {"--judge", "COMMAND", "Ask this command about the states that may be the same", &command};
}

trace::Judge judge_by(const std::string& command, const Invocation& invocation) {
  if (command.empty()) {
    return {};
  }
  return [judge = std::make_shared<CommandJudge>(command, invocation)](
             const OrderedJson& question) { return judge->ask(question); };
}

std::unique_ptr<CliCommand> make_trace_judge_command() {
  return std::make_unique<JudgeCommand>();
}

} // namespace assay
