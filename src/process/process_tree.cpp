#include "process/process_tree.h"

#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <functional>

namespace assay {
namespace {

struct Process {
  pid_t parent = 0;
  std::uint64_t resident_pages = 0;
  std::uint64_t cpu_ticks = 0;
  std::uint64_t threads = 0;
};

/// See proc(5). The name in brackets may hold anything, so fields count from the last bracket.
std::optional<Process> read_process(pid_t id) {
  constexpr std::size_t parent_field = 1;
  constexpr std::size_t user_time_field = 11;
  constexpr std::size_t threads_field = 17;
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
  const auto number = [&](std::size_t field) {
    return static_cast<std::uint64_t>(parse_integer(fields[field]).value_or(0));
  };
  return Process{static_cast<pid_t>(number(parent_field)), number(resident_field),
                 number(user_time_field), number(threads_field)};
}

/// Calls `use` with the number of each process or thread in a folder of /proc.
void for_each_id(const std::string& folder, const std::function<void(pid_t)>& use) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (const auto id = parse_integer(entry->path().filename().native())) {
      use(static_cast<pid_t>(*id));
    }
  }
}

/// Nothing if the thread has gone, or the kernel was built without such lists.
std::optional<std::vector<pid_t>> children_of_thread(pid_t process, pid_t thread) {
  const auto list = try_read_file(fmt::format("/proc/{}/task/{}/children", process, thread));
  if (!list) {
    return std::nullopt;
  }
  std::vector<pid_t> children;
  for (const std::string_view word : split(*list, ' ')) {
    if (const auto id = parse_integer(word)) {
      children.push_back(static_cast<pid_t>(*id));
    }
  }
  return children;
}

/// Without the kernel's lists, this has to read of every process on the machine.
std::vector<pid_t> search_for_descendants(pid_t ancestor) {
  std::vector<pid_t> found;
  for_each_id("/proc", [&](pid_t id) {
    if (is_descendant(id, ancestor)) {
      found.push_back(id);
    }
  });
  return found;
}

std::vector<pid_t> descendants(const std::set<pid_t>& spared) {
  std::vector<pid_t> found = descendants_of(getpid());
  std::erase_if(found, [&](pid_t id) { return spared.contains(id); });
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
  const auto children = children_of_thread(getpid(), getpid());
  return children && std::ranges::all_of(*children, [&](pid_t id) { return spared.contains(id); });
}

} // namespace

std::vector<pid_t> threads_of(pid_t process) {
  std::vector<pid_t> threads;
  for_each_id(fmt::format("/proc/{}/task", process), [&](pid_t id) { threads.push_back(id); });
  return threads;
}

std::vector<pid_t> descendants_of(pid_t ancestor) {
  static const bool has_lists = children_of_thread(getpid(), getpid()).has_value();
  if (!has_lists) {
    return search_for_descendants(ancestor);
  }
  std::vector<pid_t> found{ancestor};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const pid_t process = found[next];
    for (const pid_t thread : threads_of(process)) {
      std::ranges::copy(children_of_thread(process, thread).value_or(std::vector<pid_t>()),
                        std::back_inserter(found));
    }
  }
  found.erase(found.begin());
  return found;
}

bool is_descendant(pid_t id, pid_t ancestor) {
  std::optional<Process> process = read_process(id);
  while (process && process->parent != ancestor) {
    process = read_process(process->parent);
  }
  return process.has_value();
}

Limits measure_descendants(const std::set<pid_t>& spared) {
  Limits used;
  for (const pid_t id : descendants(spared)) {
    const Process process = read_process(id).value_or(Process());
    used.processes += 1;
    used.memory += process.resident_pages * static_cast<std::uint64_t>(getpagesize());
    used.disk += bytes_written_by(id);
    if (process.threads == 1) {
      used.cpu_seconds =
          std::max(used.cpu_seconds, static_cast<double>(process.cpu_ticks) /
                                         static_cast<double>(::sysconf(_SC_CLK_TCK)));
    }
  }
  return used;
}

void kill_descendants(const std::set<pid_t>& spared) {
  while (!surely_has_only(spared)) {
    const std::vector<pid_t> doomed = descendants(spared);
    std::size_t signalled = 0;
    for (const pid_t id : doomed) {
      signalled += ::kill(id, SIGKILL) == 0 ? 1 : 0;
    }
    if (signalled == 0) {
      return;
    }
    // Grandchildren become children as their parents die, and are reaped now or in the next round.
    for (const pid_t id : doomed) {
      ::waitpid(id, nullptr, 0);
    }
  }
}

} // namespace assay
