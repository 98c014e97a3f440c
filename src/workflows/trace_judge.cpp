#include "workflows/trace_judge.h"

#include "process/child.h"
#include "process/executor.h"
#include "sandbox/sandbox.h"
#include "support/text.h"
#include "workspace/scratch_folder.h"

#include <algorithm>

namespace assay {

namespace embedded {
std::string_view judge_prompt();
} // namespace embedded

namespace {

constexpr int patience_in_seconds = 120;

/// Its last line must be the one word, so that "not the same" is never taken for "same".
std::optional<trace::Answer> answer_in(std::string_view output) {
  const std::vector<std::string_view> lines = split_lines(trim(output));
  std::string word = lines.empty() ? "" : to_lower(lines.back());
  std::erase_if(word, [](char letter) { return contains(" .*\"'`", {&letter, 1}); });
  const std::vector<std::string>& names = trace::answer_names();
  const auto found = std::ranges::find(names, word);
  return found != names.end() ? std::optional(static_cast<trace::Answer>(found - names.begin()))
                              : std::nullopt;
}

class CommandJudge {
public:
  CommandJudge(std::string command, const fs::path& folder, Console& console)
      : command_(std::move(command)), folder_(folder), console_(console),
        scratch_(Project{folder}, "judge"),
        executor_(Sandbox::for_unchanged_program(scratch_.helper())) {}

  std::optional<trace::Answer> ask(const OrderedJson& question) {
    constexpr int most_failures = 3;
    if (failures_ == most_failures) {
      return std::nullopt;
    }
    const fs::path input = scratch_.path() / "question.json";
    const fs::path errors = scratch_.path() / "errors";
    write_file(input, question.dump() + "\n");
    const ProcessResult result =
        executor_.run({.command = {{"/bin/sh", "-c", "exec 2>\"$0\"\n" + command_, errors},
                                   fs::absolute(folder_),
                                   current_environment()},
                       .limits = {.seconds = patience_in_seconds + 10},
                       .input_file = input});
    const auto answer = result.succeeded() ? answer_in(result.output) : std::nullopt;
    failures_ = answer ? 0 : failures_ + 1;
    if (!answer) {
      console_.warn(fmt::format("the judge {}, so this pair is not merged.{}\n{}",
                                result.succeeded() ? "did not answer same, different or unsure"
                                                   : describe_ending(result),
                                failures_ == most_failures ? " It will not be asked again." : "",
                                quote_tail(result.output + try_read_file(errors).value_or(""), 5)));
    }
    return answer;
  }

private:
  std::string command_;
  fs::path folder_;
  Console& console_;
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

OrderedJson request_for(const JsonNode& question, const std::string& model) {
  const OrderedJson states =
      OrderedJson::array({part_for(question.at("first")), part_for(question.at("second"))});
  return {{"model", model},
          {"messages",
           {{{"role", "system"}, {"content", embedded::judge_prompt()}},
            {{"role", "user"}, {"content", states}}}}};
}

std::string post(const OrderedJson& request, const ModelEndpoint& endpoint,
                 const fs::path& folder) {
  const Environment environment = current_environment();
  const std::string key(trim(value_in(environment, endpoint.key_variable)));
  if (!endpoint.key_variable.empty() && key.empty()) {
    throw bad_input("{} is not set. Put the API key in it.", endpoint.key_variable);
  }
  const auto curl = find_on_path("curl", value_in(environment, "PATH"));
  if (!curl) {
    throw failure("this judge needs curl. Install it.");
  }
  // The key goes through a file of the user's own, since anyone can read a command line.
  const ScratchFolder scratch(Project{folder}, "request");
  fs::permissions(scratch.path(), fs::perms::owner_all);
  write_file(scratch.path() / "headers", "Content-Type: application/json\nExpect:\n" +
                                             (key.empty() ? "" : "Authorization: Bearer " + key));
  write_file(scratch.path() / "body", request.dump());
  const std::string base = endpoint.url.substr(0, endpoint.url.find_last_not_of('/') + 1);
  const Captured ran =
      capture({{*curl, "--silent", "--show-error", "--fail-with-body", "--globoff", "--max-time",
                std::to_string(patience_in_seconds), "--header", "@headers", "--data-binary",
                "@body", base.ends_with("/chat/completions") ? base : base + "/chat/completions"},
               scratch.path(),
               environment});
  if (!ran.succeeded) {
    throw failure("{} could not be asked:\n{}", endpoint.url,
                  quote_tail(ran.errors + ran.output, 5));
  }
  return ran.output;
}

} // namespace

trace::Judge judge_by(const std::string& command, const fs::path& folder, Console& console) {
  if (command.empty()) {
    return {};
  }
  return [judge = std::make_shared<CommandJudge>(command, folder, console)](
             const OrderedJson& question) { return judge->ask(question); };
}

trace::Answer ask_model(const ModelEndpoint& endpoint, const JsonNode& question,
                        const fs::path& folder) {
  const std::string reply = post(request_for(question, endpoint.model), endpoint, folder);
  const Json::json_pointer place("/choices/0/message/content");
  const Json parsed = try_parse_json(reply).value_or(Json());
  if (!parsed.contains(place) || !parsed[place].is_string()) {
    throw failure("{} did not answer with a chat completion:\n{}", endpoint.url,
                  quote_tail(reply, 5));
  }
  return answer_in(parsed[place].get<std::string>()).value_or(trace::Answer::unsure);
}

} // namespace assay
