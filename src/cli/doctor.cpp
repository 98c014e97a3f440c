#include "cli/command.h"
#include "discovery/description.h"
#include "reports/mutation/json.h"
#include "rewrite/planner.h"
#include "support/text.h"

#include <algorithm>

namespace assay {

namespace {

constexpr std::string_view ok = "ok";
constexpr std::string_view note = "note";
constexpr std::string_view problem = "problem";

struct Check {
  std::string name;
  std::string_view state;
  std::string detail;
};

class DoctorCommand : public CliCommand {
public:
  DoctorCommand()
      : CliCommand("doctor", "Check that the project and the machine are ready for a run",
                   "assay doctor") {}

  ExitCode execute(Invocation& invocation) override {
    check_project(invocation);
    const bool has_headers = fs::exists(parser_headers() / "stddef.h");
    checks_.push_back({"parser", has_headers ? ok : problem,
                       has_headers ? parser_version()
                                   : fmt::format("Clang's own headers are not in {}. Install them "
                                                 "(Debian: libclang-common-N-dev).",
                                                 parser_headers().string())});

    const Style style = Invocation::style();
    std::string text;
    OrderedJson json{{"schema", json_schema_version}};
    for (const Check& check : checks_) {
      const std::string state = fmt::format("{:<8}", check.state);
      const std::string flagged = check.state == problem ? style.red(state) : style.yellow(state);
      text += fmt::format("{} {:<13} {}\n", check.state == ok ? style.green(state) : flagged,
                          check.name,
                          replace_all(printable(check.detail), "\n", "\n" + std::string(23, ' ')));
      json["checks"].push_back(
          {{"name", check.name}, {"state", check.state}, {"detail", check.detail}});
    }
    invocation.deliver(text, json);
    return std::ranges::count(checks_, problem, &Check::state) > 0 ? ExitCode::gate_failed
                                                                   : ExitCode::done;
  }

private:
  void check_program(const std::string& role, const std::string& name,
                     std::string_view if_missing) {
    const std::string program = split_words(name).empty() ? name : split_words(name).front();
    const auto found = contains(program, "/") && is_executable_file(program)
                           ? fs::path(program)
                           : find_on_path(program, value_in(environment_, "PATH"));
    checks_.push_back(
        {role, found ? ok : if_missing,
         found ? found->string() : fmt::format("'{}' is not on the PATH. Install it.", program)});
  }

  void check_tools(BuildKind kind) {
    const auto compiler = [&](const char* variable, const char* usual) {
      return value_in(environment_, variable).empty() ? usual : value_in(environment_, variable);
    };
    check_program("C compiler", compiler("CC", "cc"), problem);
    check_program("C++ compiler", compiler("CXX", "c++"),
                  environment_.contains("CXX") ? problem : note);
    if (kind == BuildKind::cmake) {
      check_program("cmake", "cmake", problem);
      check_program("ctest", "ctest", problem);
    } else if (kind == BuildKind::meson) {
      check_program("meson", "meson", problem);
      check_program("ninja", "ninja", problem);
    }
  }

  void check_project(const Invocation& invocation) {
    try {
      const Session session = invocation.session(0);
      const BuildSettings& likeliest = session.project.readings.front();
      checks_.push_back({"project", ok,
                         fmt::format("{}, built with {}", session.project.root.string(),
                                     describe_build(likeliest))});
      check_tools(likeliest.system);
      const Sandbox& sandbox = session.project.sandbox;
      const auto short_of_ok = sandbox.confines() || sandbox.is_off() ? note : problem;
      checks_.push_back({"sandbox", sandbox.has_broker() ? ok : short_of_ok, sandbox.describe()});
      const std::uintmax_t megabytes = fs::space(session.project.root).available >> 20;
      checks_.push_back({"disk", megabytes > session.project.config.limits.disk_mb ? ok : note,
                         with_commas(megabytes) + " MB free"});
    } catch (const Error& error) {
      if (error.code() == ExitCode::interrupted) {
        throw;
      }
      checks_.push_back({"project", problem, error.what()});
    }
  }

  Environment environment_ = current_environment();
  std::vector<Check> checks_;
};

} // namespace

const CommandMaker make_doctor_command = make_command<DoctorCommand>;

} // namespace assay
