#include "helper/rehearsal.h"

#include "helper/records.h"
#include "helper/shim_protocol.h"
#include "support/text.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <ranges>

namespace assay {
namespace {

struct Ancestor {
  std::string name;
  pid_t parent = 0;
};

/// The file begins "pid (name) state parent".
Ancestor look_up(pid_t process) {
  const std::string stat = try_read_file(fmt::format("/proc/{}/stat", process)).value_or("");
  const std::size_t open = stat.find('(');
  const std::size_t close = stat.rfind(')');
  if (close == std::string::npos) {
    return {};
  }
  return {stat.substr(open + 1, close - open - 1),
          static_cast<pid_t>(
              parse_integer(split(std::string_view(stat).substr(close), ' ').at(2)).value_or(0))};
}

} // namespace

void stop_recipe_step(const std::string& compiler_log) {
  append_record(compiler_log + ASSAY_REHEARSAL_LOG_ENDING, RehearsedTest());
  // The supervisor, which is this program too, stands above all that a command starts.
  const std::array<std::string, 4> above_a_step{"make", "gmake", "ninja", look_up(getpid()).name};
  std::vector<pid_t> step{getpid()};
  for (pid_t process = getppid(); process > 0;) {
    const Ancestor ancestor = look_up(process);
    if (std::ranges::count(above_a_step, ancestor.name) > 0) {
      std::ranges::for_each(std::views::reverse(step), [](pid_t one) { ::kill(one, SIGKILL); });
      return;
    }
    step.push_back(process);
    process = ancestor.parent;
  }
}

void stand_in_for_driver(std::vector<std::string> argv) {
  const RehearsedTest test{std::move(argv), fs::current_path(), current_environment()};
  append_record(value_in(test.environment, ASSAY_LOG_VARIABLE) + ASSAY_REHEARSAL_LOG_ENDING, test);
  write_file(fs::absolute(test.value_of("--log-file")), "");
  write_file(fs::absolute(test.value_of("--trs-file")),
             ":test-result: PASS\n:global-test-result: PASS\n:recheck: no\n"
             ":copy-in-global-log: no\n");
}

} // namespace assay
