#include "helper/compiler_shim.h"

#include "helper/compiler_line.h"
#include "helper/shim_protocol.h"
#include "process/command.h"
#include "support/error.h"
#include "support/hash.h"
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

/// Builds one file of the runtime for the machine that this link is for, the first time only.
std::string runtime_object(const std::string& name, const std::string& compiler,
                           const CompilerLine& line, const fs::path& tools) {
  Words argv = runtime_flags(value_in(current_environment(), ASSAY_INSTRUMENT_VARIABLE));
  argv.insert(argv.begin(), {compiler, "-x", "c", "-std=gnu11", "-O2", "-fPIC", "-w", "-c",
                             tools / (name + ".c")});
  std::ranges::copy_if(line.flags, std::back_inserter(argv), [](const std::string& flag) {
    return flag == "-m32" || flag.starts_with("--target=") || flag.starts_with("--sysroot=");
  });
  fs::path object = tools / fmt::format("{}-{}.o", name, hash_of_parts(argv).substr(0, 8));
  if (!fs::exists(object) && ::access(tools.c_str(), W_OK) != 0) { // A test makes the first link.
    object = fs::path(value_in(current_environment(), ASSAY_LOG_VARIABLE)).parent_path() /
             object.filename();
  }
  if (!fs::exists(object)) {
    const fs::path draft = fmt::format("{}.{}", object.string(), getpid());
    argv.insert(argv.end(), {"-o", draft});
    if (run_and_wait(argv) != 0) {
      throw failure("{} cannot compile assay's runtime", compiler);
    }
    fs::rename(draft, object);
  }
  return object;
}

bool can_wrap_main(const CompilerLine& line) {
  return std::ranges::none_of(line.flags, [](const std::string& flag) {
    return flag == "-shared" || flag == "-nostartfiles" || flag == "-nostdlib" ||
           contains(flag, "--wrap=main") || contains(flag, "--wrap,main");
  });
}

void add_runtime(Words& argv, const CompilerLine& line, const fs::path& tools) {
  // At the front: before any `-x`, and any library that the runtime needs.
  Words first{runtime_object("points", argv[0], line, tools)};
  if (line.has_flag("-nostdlib") || line.has_flag("-nodefaultlibs")) {
    argv.emplace_back("-lc"); // The runtime needs it on other processors than x86-64.
  }
  if (std::getenv(ASSAY_SUBSTITUTES_VARIABLE) != nullptr) {
    first.push_back(runtime_object("notes", argv[0], line, tools));
  }
  if (can_wrap_main(line)) {
    first.push_back(runtime_object("fork_server", argv[0], line, tools));
    first.emplace_back("-Wl,--wrap=main");
  }
  argv.insert(argv.begin() + 1, first.begin(), first.end());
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
  if (is_for_other_system(argv[0], line.flags)) {
    argv.emplace_back("-D__ASSAY_OFF");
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
  if (is_instrumented && line.links && !is_for_other_system(argv[0], line.flags)) {
    add_runtime(argv, line, tools);
  }
  if (is_instrumented && !keeps_flags) {
    prepare_for_hooks(argv, line, tools);
  }
  const bool has_hooks =
      is_instrumented && !keeps_flags && !is_for_other_system(argv[0], line.flags);
  if (has_hooks && std::getenv(ASSAY_SANITIZE_VARIABLE) != nullptr) {
    add_sanitizers(argv, line);
  }
  std::optional<int> status = use_substitutes(argv, line);
  if (!status) {
    status = has_hooks ? compile_in_good_time(argv, line, is_clang(argv[0])) : run_and_wait(argv);
  }
  run.failed = status != 0;
  if (const char* log = std::getenv(ASSAY_LOG_VARIABLE)) {
    append_record(log, run);
  }
  return *status;
}

} // namespace assay
