#include "helper/runtime_link.h"

#include "helper/compiler_start.h"
#include "helper/shim_protocol.h"
#include "process/command.h"
#include "runtime/protocol.h"
#include "support/error.h"
#include "support/glob.h"
#include "support/hash.h"
#include "support/text.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace assay {
namespace {

using Words = std::vector<std::string>;

Words flags_of_machine(const CompilerLine& line) {
  Words flags;
  for (auto flag = line.flags.begin(); flag != line.flags.end(); ++flag) {
    if (*flag == "-target" || *flag == "--sysroot") {
      flags.insert(flags.end(), flag, std::min(flag + 2, line.flags.end()));
    } else if (any_name_matches({"-m32", "--target=*", "--sysroot=*", "-mcpu=*", "-march=arm*",
                                 "-mthumb", "-mfloat-abi=*", "-mfpu=*", "-mabi=*", "-m*-endian"},
                                *flag)) {
      flags.push_back(*flag);
    }
  }
  return flags;
}

/// Builds one file of the runtime for the machine that this link is for, the first time only.
std::string runtime_object(const std::string& name, const std::string& compiler,
                           const CompilerLine& line, const fs::path& tools,
                           const Words& more = {"-fPIC"}) {
  Words argv = runtime_flags(value_in(current_environment(), ASSAY_INSTRUMENT_VARIABLE));
  argv.insert(argv.begin(), {compiler, "-x", "c", "-std=gnu11", "-O2", "-w", "-I", tools, "-c",
                             tools / (name + ".c")});
  argv.insert(argv.end(), more.begin(), more.end());
  std::ranges::move(flags_of_machine(line), std::back_inserter(argv));
  fs::path object = tools / fmt::format("{}-{}.o", fs::path(name).filename().native(),
                                        hash_of_parts(argv).substr(0, 8));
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

struct CaseChooser {
  std::string name; ///< Of its file in src/runtime/cases/.
  Words file_names; ///< Globs, one of which a link with that framework names.
  Words functions;
  /// Our references are weak, and so take nothing out of an archive. These are asked for.
  Words needed;
};

} // namespace

void add_bare_metal_runtime(Words& argv, const CompilerLine& line, const fs::path& tools) {
  const fs::path state = fs::path(value_in(current_environment(), ASSAY_INSTRUMENT_VARIABLE)) /
                         "shared" / ASSAY_STATE_OF_BUILD;
  const std::uintmax_t points = fs::exists(state) ? fs::file_size(state) - ASSAY_HEADER_SIZE : 0;
  argv.insert(argv.begin() + 1,
              runtime_object("bare_metal", argv[0], line, tools,
                             {"-ffreestanding", fmt::format("-DASSAY_POINTS={}", points + 1)}));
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

Words case_choosers_for(const std::string& compiler, const CompilerLine& line,
                        const fs::path& tools) {
  static const std::vector<CaseChooser> choosers{
      {"unity",
       {"unity.*", "unity_fixture.*", "libunity*", "-lunity*"},
       {"UnityDefaultTestRun", "UnityTestRunner", "UnityIgnoreTest", "setUp", "tearDown"},
       {"setUp", "tearDown"}},
      {"cmocka",
       {"cmocka.*", "libcmocka*", "-lcmocka*"},
       {"_cmocka_run_group_tests"},
       {"_cmocka_run_group_tests"}},
      {"check",
       {"libcheck.*", "libcheck_pic.*", "-lcheck", "-lcheck_pic"},
       {"_tcase_add_test", "srunner_run_all", "srunner_run", "srunner_run_tagged"},
       {"srunner_run_all", "srunner_print"}}};
  Words inputs = line.flags;
  inputs.insert(inputs.end(), line.sources.begin(), line.sources.end());
  const auto names_one_of = [&](const Words& globs) {
    return std::ranges::any_of(inputs, [&](const fs::path& word) {
      return any_name_matches(globs, to_lower(word.filename().native()));
    });
  };
  Words words;
  for (const CaseChooser& chooser : choosers) {
    // With link-time optimisation, a wrapped function may be inlined or dropped.
    if (names_one_of(chooser.file_names) && can_wrap_main(line) && !names_one_of({"-flto*"})) {
      words.insert(words.end(), {runtime_object("cases/" + chooser.name, compiler, line, tools),
                                 "-Wl,--wrap=" + join(chooser.functions, ",--wrap="),
                                 "-Wl,--undefined=" + join(chooser.needed, ",--undefined="),
                                 // A framework that is a shared library calls back to some of them.
                                 "-Wl,--export-dynamic-symbol=" +
                                     join(chooser.needed, ",--export-dynamic-symbol=")});
    }
  }
  return words;
}

} // namespace assay
