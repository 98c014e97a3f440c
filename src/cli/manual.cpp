// The man page, made from what the commands declare so that it cannot fall behind them.
#include "cli/registry.h"
#include "reports/mutation/json.h"
#include "support/text.h"
#include "support/version.h"

namespace assay {

namespace embedded {
std::string_view man_page();
} // namespace embedded

namespace {

/// Text that may begin a line.
std::string roff(std::string_view text) {
  std::string escaped = replace_all(text, "\\", "\\e");
  for (const auto& [from, to] : {std::pair("-", "\\-"), {"'", "\\(aq"}, {"…", "..."}}) {
    escaped = replace_all(escaped, from, to);
  }
  return "\\&" + escaped;
}

std::string roff_of(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) {
    text +=
        fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", roff(replace_all(option.names, ",", ", ")),
                    roff(option.value_name), roff(option.help));
  }
  return text;
}

class ManualCommand : public CliCommand {
public:
  ManualCommand() : CliCommand("manual", "Print the man page", "assay manual | man -l -") {}

  ExitCode execute(Invocation& invocation) override {
    std::string commands;
    for (const auto& command : all_commands()) {
      commands +=
          fmt::format(".SS assay {}\n{}.\n.IP\n.EX\n{}\n.EE\n{}", command->name,
                      roff(command->summary), roff(command->example), roff_of(command->options()));
    }
    std::string page = replace_all(embedded::man_page(), "@version@", assay_version());
    page = replace_all(page, "@options@\n", roff_of(CommonFlags().options()));
    page = replace_all(page, "@commands@\n", commands);
    invocation.deliver(page, {{"schema", json_schema_version}, {"page", page}});
    return ExitCode::done;
  }
};

} // namespace

const CommandMaker make_manual_command = make_command<ManualCommand>;

} // namespace assay
