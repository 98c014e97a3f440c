#include "helper/compiler_start.h"

#include "helper/shim_protocol.h"
#include "support/descriptor.h"
#include "support/environment.h"
#include "support/hash.h"
#include "support/json.h"
#include "support/mapped.h"
#include "support/text.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>
#include <ranges>

namespace assay {
namespace {

fs::path in_state_folder(const std::string& name) {
  return fs::path(value_in(current_environment(), ASSAY_INSTRUMENT_VARIABLE)) / name;
}

bool optimises(const CompilerLine& line) {
  const auto flags = std::views::reverse(line.flags);
  const auto level =
      std::ranges::find_if(flags, [](const std::string& flag) { return flag.starts_with("-O"); });
  return level != flags.end() && *level != "-O0" && *level != "-Og";
}

/// Those checks, which may be what kills a mutant, need the optimiser.
bool fortifies(const CompilerLine& line) {
  return std::ranges::any_of(
      line.flags, [](const std::string& flag) { return contains(flag, "_FORTIFY_SOURCE="); });
}

/// Not once a mutant's edit has taken the place of the hooks.
bool has_very_many_hooks(const std::string& source) {
  const Json heavy = unpack(try_read_file(in_state_folder(ASSAY_HEAVY_SOURCES)).value_or(""));
  std::error_code ignored;
  const auto hooked = heavy.find(fs::weakly_canonical(source, ignored).native());
  return hooked != heavy.end() &&
         contains(try_read_file(hooked->get<std::string>()).value_or(""), "__ASSAY_");
}

/// Nothing if it has used up that many CPU seconds. What it has printed is then dropped.
std::optional<int> run_within(int seconds, std::vector<std::string> argv) {
  const Descriptor errors(::memfd_create("errors", 0));
  const std::string path = fmt::format("/proc/self/fd/{}", errors.get());
  argv.insert(argv.begin(), {"/bin/sh", "-c",
                             fmt::format(R"(ulimit -t {}; exec "$@" 2>{})", seconds, path), "sh"});
  const int status = run_and_wait(std::move(argv));
  rusage used{};
  ::getrusage(RUSAGE_CHILDREN, &used);
  if (status != 0 && used.ru_utime.tv_sec + used.ru_stime.tv_sec + 2 >= seconds) {
    return std::nullopt;
  }
  write_all(STDERR_FILENO, try_read_file(path).value_or(""));
  return status;
}

} // namespace

int run_and_wait(std::vector<std::string> argv) {
  std::vector<char*> pointers = mapped(argv, [](auto& word) { return word.data(); });
  pointers.push_back(nullptr);
  pid_t child = 0;
  if (const int cause =
          posix_spawnp(&child, pointers[0], nullptr, nullptr, pointers.data(), environ)) {
    fmt::print(stderr, "{}: {}\n", argv[0], std::strerror(cause));
    return 127;
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int compile_in_good_time(std::vector<std::string> argv, const CompilerLine& line, bool is_clang) {
  if (!optimises(line) || line.sources.empty() || std::ranges::count(argv, "-") > 0) {
    return run_and_wait(std::move(argv));
  }
  const bool is_c = line.sources[0].ends_with(".c");
  // Far more than all but a few files take plainly.
  const int seconds = is_c ? 4 : 40;
  // It goes with the work copy.
  const fs::path mark =
      in_state_folder("shared/slow-" + hash_of(fs::absolute(line.sources[0]).native()));
  // Unlike -O0, this keeps the macros and the inlining that the code may count on.
  std::vector<std::string> lighter = argv;
  lighter.insert(lighter.end(), {"-Og", "-g1", "-fno-lto"});
  const bool is_heavy = std::ranges::any_of(line.sources, has_very_many_hooks);
  // Clang's -Og is its -O1, which takes ten times as long as -O0 over so many branches.
  const bool skips_optimiser = is_heavy && is_clang && is_c && !fortifies(line);
  if (!fs::exists(mark) && !skips_optimiser) {
    if (const std::optional<int> status =
            is_heavy ? run_within(3 * seconds, lighter) : run_within(seconds, argv)) {
      return *status;
    }
    const Descriptor made(::open(mark.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  }
  // Forced inlining multiplies the hooks. The system's headers, which need it, spell it otherwise.
  argv = lighter;
  argv.insert(argv.end(), {is_c && !fortifies(line) ? "-O0" : "-Og", "-Dalways_inline=unused"});
  argv.insert(argv.begin(), {"/bin/sh", "-c", R"(exec "$@" 2>/dev/null)", "sh"});
  return run_and_wait(std::move(argv)) == 0 ? 0 : run_and_wait(std::move(lighter));
}

} // namespace assay
