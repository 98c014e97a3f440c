#include "cli/command.h"
#include "discovery/description.h"
#include "reports/mutation/json.h"
#include "workflows/stages.h"

namespace assay {

namespace embedded {
std::string_view config_template();
} // namespace embedded

namespace {

struct Choices {
  std::string toml; ///< From the first key of `[build]` on.
  std::string problem;
};

/// Those of a run. Only a build shows whether they hold, and which programs are tests.
Choices choices_for(const Invocation& invocation) {
  BuildSettings likeliest{.command = "make"};
  try {
    Session session = invocation.session(0);
    likeliest = session.project.readings.front();
    const Built built = build(session, plan_without_catalog(session));
    std::string toml = as_toml(built.workspace->choice().settings);
    for (const SuiteConfig& suite : unlisted_tests(session, built)) {
      toml += "\n" + as_toml(suite);
    }
    return {toml};
  } catch (const Error& error) {
    if (error.code() != ExitCode::refused && error.code() != ExitCode::bad_input) {
      throw;
    }
    return {as_toml(likeliest), error.what()};
  }
}

class InitCommand : public CliCommand {
public:
  InitCommand()
      : CliCommand("init", "Write down how assay builds and tests this project", "assay init") {}

  ExitCode execute(Invocation& invocation) override {
    const fs::path file = invocation.directory() / config_file_name;
    if (stamp_of(file)) {
      throw bad_input("{} exists already, and stays as it is. Edit it, or remove it first.",
                      file.lexically_normal().string());
    }
    invocation.project(); // Throws unless it is a folder.
    const Choices choices = choices_for(invocation);
    write_file(file, std::string(embedded::config_template()) + choices.toml);
    if (!choices.problem.empty()) {
      invocation.console().warn(choices.problem);
    }
    invocation.deliver(fmt::format("Wrote {}. Next: {}'assay run'.\n", config_file_name,
                                   choices.problem.empty() ? "" : "correct its [build], and try "),
                       {{"schema", json_schema_version}, {"file", config_file_name}});
    return ExitCode::done;
  }
};

} // namespace

const CommandMaker make_init_command = make_command<InitCommand>;

} // namespace assay
