#include "process/process_tree.h"

#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <map>

namespace assay {
namespace {

struct Process {
  pid_t id = 0;
  pid_t parent = 0;
  std::uint64_t resident_pages = 0;
};

/// See proc(5). The name in brackets may hold anything, so fields count from the last bracket.
std::optional<Process> read_process(pid_t id) {
  constexpr std::size_t parent_field = 1;
  constexpr std::size_t resident_field = 21;
  const std::string line = try_read_file(fmt::format("/proc/{}/stat", id)).value_or("");
  const std::size_t name_end = line.rfind(") ");
  if (name_end == std::string::npos) {
    return std::nullopt;
  }
  const auto fields = split(std::string_view(line).substr(name_end + 2), ' ');
  if (fields.size() <= resident_field) {
    return std::nullopt;
  }
  return Process{id, static_cast<pid_t>(parse_integer(fields[parent_field]).value_or(0)),
                 static_cast<std::uint64_t>(parse_integer(fields[resident_field]).value_or(0))};
}

std::vector<Process> descendants(const std::set<pid_t>& spared) {
  std::multimap<pid_t, Process> by_parent;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator("/proc", ignored)) {
    const auto id = parse_integer(entry.path().filename().native());
    if (const auto process = id ? read_process(static_cast<pid_t>(*id)) : std::nullopt) {
      by_parent.emplace(process->parent, *process);
    }
  }
  std::vector<Process> found;
  for (std::vector<pid_t> parents{getpid()}; !parents.empty();) {
    const auto [first, last] = by_parent.equal_range(parents.back());
    parents.pop_back();
    for (auto child = first; child != last; ++child) {
      parents.push_back(child->second.id);
      if (!spared.contains(child->second.id)) {
        found.push_back(child->second);
      }
    }
  }
  return found;
}

std::uint64_t bytes_written_by(pid_t id) {
  constexpr std::string_view key = "write_bytes: ";
  const std::string counters = try_read_file(fmt::format("/proc/{}/io", id)).value_or("");
  for (const std::string_view line : split_lines(counters)) {
    if (line.starts_with(key)) {
      return static_cast<std::uint64_t>(parse_integer(line.substr(key.size())).value_or(0));
    }
  }
  return 0;
}

/// Saves the walk through /proc in the usual case, that a test has left nothing behind.
bool surely_has_only(const std::set<pid_t>& spared) {
  const auto children = try_read_file(fmt::format("/proc/self/task/{}/children", getpid()));
  return children && std::ranges::all_of(split(trim(*children), ' '), [&](std::string_view id) {
           return spared.contains(static_cast<pid_t>(parse_integer(id).value_or(0)));
         });
}

} // namespace

Limits measure_descendants(const std::set<pid_t>& spared) {
  Limits used;
  for (const Process& process : descendants(spared)) {
    used.processes += 1;
    used.memory += process.resident_pages * static_cast<std::uint64_t>(getpagesize());
    used.disk += bytes_written_by(process.id);
  }
  return used;
}

void kill_descendants(const std::set<pid_t>& spared) {
  while (!surely_has_only(spared)) {
    const std::vector<Process> doomed = descendants(spared);
    std::size_t signalled = 0;
    for (const Process& process : doomed) {
      signalled += ::kill(process.id, SIGKILL) == 0 ? 1 : 0;
    }
    if (signalled == 0) {
      return;
    }
    // Grandchildren become children as their parents die, and are reaped now or in the next round.
    for (const Process& process : doomed) {
      ::waitpid(process.id, nullptr, 0);
    }
  }
}

} // namespace assay
