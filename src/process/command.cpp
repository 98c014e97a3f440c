#include "process/command.h"

#include "support/json.h"
#include "support/mapped.h"
#include "support/stopwatch.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace assay {

void add_needs(Limits& total, const Limits& more) {
  total.seconds += more.seconds;
  total.output += more.output;
  total.disk += more.disk;
  total.memory = std::max(total.memory, more.memory);
  total.processes = std::max(total.processes, more.processes);
}

void raise_needs(Limits& needs, const Limits& used) {
  needs = {std::max(needs.seconds, used.seconds), std::max(needs.memory, used.memory),
           std::max(needs.output, used.output), std::max(needs.disk, used.disk),
           std::max(needs.processes, used.processes)};
}

std::string describe_ending(const ProcessResult& result) {
  switch (result.ending) {
  case Ending::exited:
    return fmt::format("exited with status {}", result.code);
  case Ending::signalled:
    return fmt::format("crashed ({})", strsignal(result.code));
  case Ending::not_started:
    return fmt::format("could not start ({})", trim(result.output));
  case Ending::wants_ports:
    return "wants a port to itself";
  case Ending::stopped:
    return "failed a check";
  case Ending::time_limit:
    return fmt::format("did not end within {}", format_duration(result.used.seconds));
  case Ending::cpu_limit:
    return "went over its CPU time";
  case Ending::memory_limit:
    return "went over the cap on memory";
  case Ending::output_limit:
    return "went over the cap on output";
  case Ending::disk_limit:
    return "went over the cap on written files";
  case Ending::process_limit:
    return "went over the cap on processes";
  }
  return "";
}

std::string server_key(const Command& command) {
  return pack(Json{command.argv.at(0), command.directory, command.environment});
}

std::string describe(const Command& command) {
  const std::vector<std::string> words = mapped(command.argv, shell_quote);
  return join(words, " ");
}

} // namespace assay
