#include "process/sandbox.h"

#include "process/executor.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {

Sandbox Sandbox::none(const fs::path& helper, std::string reason) {
  return {helper, std::move(reason)};
}

Sandbox Sandbox::detect(const fs::path& helper) {
  if (!find_on_path("bwrap", value_in(current_environment(), "PATH"))) {
    return none(helper, "bubblewrap is not installed");
  }
  Sandbox sandbox(helper, "");
  Executor trial(sandbox.for_tests({}));
  const ProcessResult result = trial.run({.command = {.argv = {"/bin/sh", "-c", ":"}}});
  if (!result.succeeded()) {
    return none(helper, fmt::format("bubblewrap does not work here ({})", trim(result.output)));
  }
  return sandbox;
}

std::vector<std::string> Sandbox::launcher(std::vector<std::string> words,
                                           const std::vector<Mount>& mounts) const {
  if (!works()) {
    return {helper_, "agent"};
  }
  for (const Mount& mount : mounts) {
    words.insert(words.end(),
                 {mount.writable ? "--bind" : "--ro-bind", mount.source, mount.target});
  }
  words.insert(words.end(), {"--", helper_, "agent"});
  return words;
}

std::vector<std::string> Sandbox::for_tests(const std::vector<Mount>& mounts) const {
  // As process 1, the agent cannot be killed from inside, and nothing inside outlives it.
  return launcher({"bwrap", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc",
                   "--unshare-pid", "--as-pid-1", "--unshare-net", "--unshare-ipc", "--chdir", "/"},
                  mounts);
}

std::vector<std::string> Sandbox::for_builds(const std::vector<Mount>& mounts) const {
  return launcher({"bwrap", "--dev-bind", "/", "/"}, mounts);
}

} // namespace assay
