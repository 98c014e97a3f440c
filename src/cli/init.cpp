#include "cli/command.h"
#include "reports/mutation/json.h"
#include "support/text.h"

namespace assay {

namespace embedded {
std::string_view config_template();
} // namespace embedded

namespace {

struct Start {
  std::string build;
  std::string suite = "# [[suite]]\n# name = \"unit\"\n# filter = \"Unit*\"";
  std::string advice = "Next: 'assay run'.";
};

Start start_for(const Project& project) {
  if (fs::exists(project.root / "CMakeLists.txt")) {
    return {R"(# cmake_args = ["-DBUILD_TESTING=ON"])"};
  }
  if (fs::exists(project.root / "meson.build")) {
    return {R"(# meson_args = ["-Dtests=true"])"};
  }
  const std::string guess = guess_build_command(project.root);
  const bool has_test_goal =
      contains("\n" + try_read_file(project.root / "Makefile").value_or(""), "\ntest:");
  return {
      fmt::format("# Builds the code and its tests, and does not run them.\ncommand = \"{}\"",
                  guess.empty() ? "make" : guess),
      fmt::format(
          "# Naming a test program, such as \"./unit_tests\", is faster than going through make.\n"
          "[[suite]]\nname = \"tests\"\ncommand = \"make {}\"",
          has_test_goal ? "test" : "check"),
      "Its two commands are guesses: check them, and then try 'assay run'."};
}

class InitCommand : public CliCommand {
public:
  InitCommand() : CliCommand("init", "Write an assay.toml that suits this project", "assay init") {}

  ExitCode execute(Invocation& invocation) override {
    const fs::path file = invocation.directory() / config_file_name;
    if (stamp_of(file)) {
      throw bad_input("{} exists already, and stays as it is. Edit it, or remove it first.",
                      file.lexically_normal().string());
    }
    const Start start = start_for(invocation.project());
    write_file(file, replace_all(replace_all(embedded::config_template(), "@build@", start.build),
                                 "@suite@", start.suite));
    invocation.deliver(fmt::format("Wrote {}. {}\n", config_file_name, start.advice),
                       {{"schema", json_schema_version}, {"file", config_file_name}});
    return ExitCode::done;
  }
};

} // namespace

const CommandMaker make_init_command = make_command<InitCommand>;

} // namespace assay
