#include "cli/command.h"

#include "suites/suites.h"

namespace assay {

Option jobs_option(std::uint64_t& jobs) {
  return {"-j,--jobs", "N", "Work on N things at once (default: one for each processor)", &jobs};
}

std::vector<Option> TestFlags::options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"--suite", "NAME", "Use only this [[suite]] of assay.toml", &tests.suites},
       {"--allow-skipped", "GLOB", "Admit that tests of this name skip themselves",
        &tests.allow_skipped},
       jobs_option(jobs),
       {"--fresh", "", "Reuse nothing: no build, no list of mutants and no verdict", &is_fresh}});
  return own;
}

Session TestFlags::session(const Invocation& invocation) const {
  Project project = invocation.project();
  check_suite_names(project.config, tests.suites);
  return {std::move(project), invocation.console(), Invocation::jobs(jobs), is_fresh};
}

} // namespace assay
