#include "helper/compiler_shim.h"

#include "helper/compiler_line.h"
#include "helper/runtime_link.h"
#include "helper/shim_protocol.h"
#include "process/command.h"
#include "support/error.h"
#include "support/json.h"
#include "support/text.h"

#include <unistd.h>

#include "helper/compiler_start.h"
#include "helper/records.h"

#include <algorithm>
#include <cstdlib>

namespace assay {
namespace {

using Words = std::vector<std::string>;

/// A build system that asks what the compiler accepts must get the true answer.
bool is_configure_check(const CompilerLine& line, const fs::path& directory) {
  Words files = line.sources;
  files.push_back(line.output);
  return std::ranges::any_of(files, [&](const std::string& file) {
    const fs::path path = directory / file;
    return path.stem() == "conftest" ||
           std::ranges::any_of(
               Words{"/CMakeTmp/", "/CMakeScratch/", "/CompilerIdC", "/meson-private/"},
               [&](const std::string& sign) { return contains(path.native(), sign); });
  });
}

Platform platform_for(const std::string& compiler, const CompilerLine& line) {
  return platform_of(compiler, line.flags, std::getenv(ASSAY_EMULATOR_VARIABLE) != nullptr);
}

/// A compiler passes over a precompiled header that does not come first, and the parser cannot read
/// one. Both then look for the header itself beside it, where Meson and many Makefiles have none.
void put_header_beside_precompiled(const CompilerLine& line, const fs::path& directory) {
  fs::path beside = directory / line.output;
  const auto header = std::ranges::find_if(line.flags, [&](const std::string& word) {
    return is_header_file(word) && fs::path(word).filename() == beside.stem();
  });
  if ((beside.extension() == ".gch" || beside.extension() == ".pch") &&
      header != line.flags.end() && !fs::exists(beside.replace_extension())) {
    write_file(beside, fmt::format("#include \"{}\"\n", (directory / *header).string()));
  }
}

/// `cc -x c - <file.c` compiles that file.
Words with_input_named(Words argv) {
  std::error_code ignored;
  if (const fs::path input = fs::read_symlink("/proc/self/fd/0", ignored); is_source_file(input)) {
    std::ranges::replace(argv, "-", input.native());
  }
  return argv;
}

bool is_clang(const std::string& compiler) {
  std::error_code ignored;
  const auto path = find_on_path(compiler, value_in(current_environment(), "PATH"));
  return contains(fs::canonical(path.value_or(compiler), ignored).filename().native(), "clang");
}

void prepare_for_hooks(Words& argv, const CompilerLine& line, const fs::path& tools) {
  if (const Platform platform = platform_for(argv[0], line); platform != Platform::linux_system) {
    argv.emplace_back(platform == Platform::other ? "-D__ASSAY_OFF" : "-D__ASSAY_BARE_METAL");
  } else if (std::ranges::any_of(line.sources, [](const std::string& source) {
               return !source.ends_with(".c") &&
                      declares_module(try_read_file(source).value_or(""));
             })) {
    argv.emplace_back("-D__ASSAY_IN_MODULE");
  }
  argv.insert(argv.begin() + 1, {"-include", tools / "prelude.h"}); // Before any other.
  // A switched constant is no longer constant, so narrowing it in braces must be let through.
  argv.emplace_back("-Wno-narrowing");
  // With a tab as one column, GCC's columns are bytes, by which an error is traced to a switch.
  argv.emplace_back("-ftabstop=1");
  if (is_clang(argv[0])) {
    argv.emplace_back("-fbracket-depth=4096");
  }
}

void add_sanitizers(Words& argv, const CompilerLine& line) {
  argv.emplace_back("-fsanitize=address,undefined");
  if (line.has_flag("-shared") && is_clang(argv[0])) {
    argv.emplace_back("-Wl,-z,undefs"); // It links their runtime only into programs.
  }
}

/// Puts in the objects that assay has made itself. Nothing if the compiler is still to run.
std::optional<int> use_substitutes(Words& argv, const CompilerLine& line) {
  const char* folder = std::getenv(ASSAY_SUBSTITUTES_VARIABLE);
  for (const std::string& source : folder != nullptr ? line.sources : Words()) {
    const fs::path object = fs::path(folder) / substitute_name(source, line.output);
    if (fs::exists(object) && line.links) {
      std::ranges::replace(argv, source, object.native());
    } else if (fs::exists(object) && line.sources.size() == 1 && line.has_flag("-c")) {
      // The build tool may count on the list of headers that a compilation writes.
      std::ranges::replace(argv, "-c", "-E");
      const int status = run_and_wait(argv);
      write_file(line.output.empty() ? fs::path(source).stem().concat(".o") : fs::path(line.output),
                 read_file(object));
      return status;
    }
  }
  return std::nullopt;
}

} // namespace

int run_compiler(Words argv, const fs::path& tools) {
  // What the compiler itself starts must not come back here.
  unsetenv(ASSAY_HELPER_VARIABLE);
  argv = without_launchers(std::move(argv));
  const fs::path directory = fs::current_path();
  const CompilerLine line = read_compiler_line(with_input_named(argv), directory);
  if (!line.has_inputs || line.only_preprocesses || is_configure_check(line, directory)) {
    return run_and_wait(argv);
  }

  CompilerRun run{.argv = with_input_named(argv), .directory = directory};
  const bool is_instrumented = std::getenv(ASSAY_INSTRUMENT_VARIABLE) != nullptr;
  const bool keeps_flags = std::getenv(ASSAY_OWN_FLAGS_VARIABLE) != nullptr;
  if (!keeps_flags) {
    argv.emplace_back(
        "-w"); // Under -Werror, what hooks and mutants leave unused would not compile.
  }
  put_header_beside_precompiled(line, directory);
  const Platform platform = platform_for(argv[0], line);
  if (line.links && is_instrumented && platform != Platform::other) {
    (platform == Platform::bare_metal ? add_bare_metal_runtime : add_runtime)(argv, line, tools);
  }
  if (is_instrumented && !keeps_flags) {
    prepare_for_hooks(argv, line, tools);
  }
  const bool has_hooks = is_instrumented && !keeps_flags && platform != Platform::other;
  if (has_hooks && std::getenv(ASSAY_SANITIZE_VARIABLE) != nullptr) {
    add_sanitizers(argv, line);
  }
  const auto run_with = [&](const Words& more) {
    Words whole = argv;
    whole.insert(whole.begin() + 1, more.begin(), more.end());
    return has_hooks ? compile_in_good_time(whole, line, is_clang(argv[0])) : run_and_wait(whole);
  };
  const Words choosers = line.links && platform == Platform::linux_system
                             ? case_choosers_for(argv[0], line, tools)
                             : Words();
  std::optional<int> status = use_substitutes(argv, line);
  // A file that has a framework's name need not be that framework.
  if (!status && !choosers.empty() && run_with(choosers) == 0) {
    status = 0;
  }
  status = status ? status : run_with({});
  run.failed = status != 0;
  if (const char* log = std::getenv(ASSAY_LOG_VARIABLE)) {
    append_record(log, run);
  }
  return *status;
}

} // namespace assay
