#include "workflows/trace_judge.h"
#include "cli/command.h"
#include "support/user_files.h"
#include "support/version.h"

namespace assay {
namespace {

class TraceJudgeCommand : public CliCommand {
public:
  TraceJudgeCommand()
      : CliCommand(
            "trace judge", "A ready command for --judge, which asks an OpenAI-compatible endpoint",
            "assay trace learn --judge 'assay trace judge --url http://localhost:8080/v1 --name "
            "my-model' -o model.json runs/*.zip") {}
  std::vector<Option> options() override {
    return {{"--url", "URL", "The endpoint, without /chat/completions", &endpoint_.url},
            {"--name", "MODEL", "The multimodal model to ask", &endpoint_.model},
            {"--key-variable", "NAME", "The variable that holds the API key (default: no key)",
             &endpoint_.key_variable}};
  }

  ExitCode execute(Invocation& invocation) override {
    if (endpoint_.model.empty() ||
        (!endpoint_.url.starts_with("http://") && !endpoint_.url.starts_with("https://"))) {
      throw bad_input("give the endpoint's http or https address with --url, and the model with "
                      "--name. There are no defaults, so that nothing is sent unasked.");
    }
    const NamedText source = read_named_text("-", 3 * trace::most_megabytes);
    const trace::Answer answer =
        ask_model(endpoint_, JsonNode::parse(source), invocation.directory());
    const std::string& word = trace::answer_names()[static_cast<std::size_t>(answer)];
    invocation.deliver(word + "\n", {{"schema", json_schema_version}, {"answer", word}});
    return ExitCode::done;
  }

private:
  ModelEndpoint endpoint_;
};

} // namespace

const CommandMaker make_trace_judge_command = make_command<TraceJudgeCommand>;

} // namespace assay
