// Shell scripts as tests, on a real worker without a sandbox.
#pragma once

#include "execution/probe.h"
#include "support/descriptor.h"
#include "support/text.h"
#include "tests/scratch.h"

#include <fcntl.h>

namespace assay {

class Scripts : public testing::Test {
protected:
  Scripts() {
    fs::create_directories(copy);
    fs::create_directories(scratch.root() / "io");
    const WorkerSite site{prepare_copy_site(copy, scratch.root() / "io", ""), 4, {3}};
    workers.push_back(std::make_unique<Worker>(
        site, Sandbox::off(ASSAY_BINARY_DIR "/tools/assay_helper"), scratch.root() / "worker"));
  }

  /// In the script, `attach` and `mark POINT BYTE` do what the runtime would, `byte POINT` reads
  /// one, and `runs` counts up.
  TestCommand command_for(const std::string& name, const std::string& script) const {
    const std::string functions = fmt::format(
        "put() {{ printf \"\\\\$2\" | dd of=\"${0}\" bs=1 seek=$1 conv=notrunc 2>/dev/null; }}\n"
        "attach() {{ put {1} 1; }}\nmark() {{ put $(($1 + {2})) $2; }}\n"
        "byte() {{ od -An -tu1 -N1 -j$(($1 + {2})) \"${0}\"; }}\n"
        "runs() {{ echo >>{3}; wc -l <{3}; }}\n",
        ASSAY_STATE_VARIABLE, offsetof(AssayHeader, attached), ASSAY_HEADER_SIZE,
        shell_quote((scratch.root() / name).native()));
    return {.name = name,
            .argv = {"/bin/sh", "-c", functions + script, "sh"},
            .directory = copy,
            .environment = scratch.environment};
  }

  /// With a framework, each letter of `cases` is one.
  Program& add(const std::string& name, const std::string& script, const std::string& cases = "") {
    Program program{command_for(name, script), cases.empty() ? nullptr : &framework};
    TestBatch group{.program = set.programs.size()};
    for (std::size_t number = 0; number < std::max<std::size_t>(cases.size(), 1); ++number) {
      const std::string case_name = cases.substr(number, 1);
      group.tests.push_back(static_cast<TestIndex>(set.tests.size()));
      set.tests.push_back({cases.empty() ? name : case_name, case_name});
      program.usual_cases.insert(case_name);
    }
    set.groups.push_back(group);
    set.declared.push_back(program.command);
    return set.programs.emplace_back(program);
  }

  /// It is given the chosen cases as arguments, or none for all, and prints each one that passes.
  static constexpr Framework framework{
      .run_arguments = [](const std::vector<std::string>& cases, const fs::path&) { return cases; },
      .read_report =
          [](std::string_view output, std::string_view) {
            CaseReport report{.complete = true};
            for (const std::string_view line : split_lines(output)) {
              report.cases.push_back({std::string(line), CaseOutcome::passed});
            }
            return report;
          }};

  Scratch scratch;
  const fs::path copy = scratch.root() / "copy";
  Workers workers;
  TestSet set;
  LimitConfig limits{.disk_mb = 1};
  Descriptor nowhere{::open("/dev/null", O_WRONLY | O_CLOEXEC)};
  Console console{nowhere.get()};
  RunLog log{console};
};

} // namespace assay
