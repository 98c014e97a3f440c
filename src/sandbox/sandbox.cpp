#include "sandbox/sandbox.h"

#include "process/executor.h"
#include "sandbox/landlock.h"
#include "support/base64.h"
#include "support/error.h"
#include "support/json.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

/// What the broker needs to know of the mounts.
std::vector<Mount> view_of(const std::vector<Mount>& mounts, bool has_namespaces) {
  std::vector<Mount> view;
  std::vector<Mount> sources;
  for (const Mount& mount : mounts) {
    const bool is_mounted = has_namespaces && !mount.by_broker;
    view.push_back({is_mounted ? mount.target : mount.source, mount.target, mount.writable});
    if (view.back().source != mount.target) {
      // A program can come by the real path, as from /proc/self/maps, and it must work too.
      sources.push_back({mount.source, mount.source, mount.writable});
    }
  }
  view.insert(view.end(), sources.begin(), sources.end());
  return view;
}

} // namespace

Sandbox Sandbox::off(const fs::path& helper) {
  return {helper, Kind::off, false};
}

Sandbox Sandbox::with_landlock(const fs::path& helper, int version) {
  Sandbox sandbox(helper, Kind::landlock, true);
  sandbox.landlock_version_ = version;
  const std::string problem = version > 0 ? sandbox.try_out() : "the kernel does not offer it";
  if (!problem.empty()) {
    sandbox = Sandbox(helper, Kind::missing, false);
    sandbox.shortfall_ = fmt::format("Landlock cannot be used ({})", problem);
  }
  return sandbox;
}

Sandbox Sandbox::detect(const fs::path& helper) {
  std::string shortfall = "bubblewrap is not installed";
  if (find_on_path("bwrap", value_in(current_environment(), "PATH"))) {
    Sandbox sandbox(helper, Kind::bubblewrap, true);
    sandbox.shortfall_ = sandbox.try_out();
    sandbox.has_broker_ = sandbox.shortfall_.empty();
    const std::string problem = sandbox.has_broker_ ? "" : sandbox.try_out();
    if (problem.empty()) {
      return sandbox;
    }
    shortfall = fmt::format("bubblewrap does not work here ({})", problem);
  }
  Sandbox sandbox = with_landlock(helper, landlock_version());
  sandbox.shortfall_ = sandbox.confines() ? shortfall : shortfall + ", and " + sandbox.shortfall_;
  return sandbox;
}

/// Starts a shell in a folder that exists only in the view, which exercises the whole broker.
std::string Sandbox::try_out() const {
#ifndef __x86_64__
  if (has_broker_) {
    return "assay's seccomp broker works only on x86-64";
  }
#endif
  const Mount trial{helper_.parent_path(), "/.assay-trial", false, /*by_broker=*/true};
  Executor executor(confined(has_broker_ ? std::vector{trial} : std::vector<Mount>()));
  const ProcessResult result =
      executor.run({.command = {{"/bin/sh", "-c", ":"}, has_broker_ ? trial.target : "/"}});
  if (result.succeeded()) {
    return "";
  }
  return result.ending == Ending::not_started ? replace_all(trim(result.output), "assay: ", "")
                                              : describe_ending(result);
}

void Sandbox::require() const {
  if (kind_ == Kind::missing) {
    throw refusal("{}", describe());
  }
}

std::string Sandbox::describe() const {
  switch (kind_) {
  case Kind::bubblewrap:
    return has_broker_ ? "bubblewrap and seccomp confine mutants."
                       : fmt::format("bubblewrap confines mutants, without seccomp ({}): they can "
                                     "reach Unix sockets, and large files are copied.",
                                     shortfall_);
  case Kind::landlock:
    return fmt::format("Landlock (ABI {}) and seccomp confine mutants; {}.", landlock_version_,
                       shortfall_);
  case Kind::missing:
    return fmt::format(
        "nothing here can keep a mutant from harming your files: {}.\n"
        "Install bubblewrap, or use Linux 5.13 or newer with Landlock, seccomp and ptrace "
        "allowed.\n"
        "On a machine that holds nothing of value, such as a CI container, you can do without:\n"
        "put 'sandbox = false' under [limits] in assay.toml.",
        shortfall_);
  case Kind::off:
    break;
  }
  return "assay.toml turns the sandbox off, so programs run without a sandbox and one at a time: "
         "a mutant can do all that you can.";
}

Sandbox Sandbox::expecting_placeholders(bool expects) const {
  Sandbox sandbox = *this;
  sandbox.has_placeholders_ = expects && has_broker_;
  return sandbox;
}

Sandbox Sandbox::noting(Noting noting) const {
  Sandbox sandbox = *this;
  sandbox.noting_ = noting;
  return sandbox;
}

Launcher Sandbox::launcher(Launcher bubblewrap, const std::vector<Mount>& mounts,
                           bool confines) const {
  const bool has_namespaces = kind_ == Kind::bubblewrap;
  Launcher words = for_unchanged_program(helper_);
  if (has_broker_ &&
      (confines || has_placeholders_ || !has_namespaces || noting_ != Noting::nothing)) {
    words.back() = "broker";
    words.push_back(to_base64(pack(Policy{view_of(mounts, has_namespaces), has_namespaces, confines,
                                          has_placeholders_, landlock_version_, noting_})));
  }
  if (!has_namespaces) {
    return words;
  }
  for (const Mount& mount : mounts) {
    if (mount.source != "/" && (mount.writable || !mount.by_broker)) { // The rest are visible.
      // What is only read may be gone by the time that the sandbox starts, as another's file in
      // /tmp.
      bubblewrap.insert(bubblewrap.end(),
                        {mount.writable ? "--bind" : "--ro-bind-try", mount.source,
                         mount.by_broker ? mount.source : mount.target});
    }
  }
  bubblewrap.emplace_back("--");
  words.insert(words.begin(), bubblewrap.begin(), bubblewrap.end());
  return words;
}

Launcher Sandbox::confined(const std::vector<Mount>& mounts) const {
  require();
  // As process 1, the helper cannot be killed from inside, and nothing inside outlives it.
  Launcher bubblewrap{"bwrap",
                      "--ro-bind",
                      "/",
                      "/",
                      "--dev",
                      "/dev",
                      "--proc",
                      "/proc",
                      "--unshare-pid",
                      "--as-pid-1",
                      "--unshare-net",
                      "--unshare-ipc",
                      "--unshare-uts",
                      "--new-session",
                      "--chdir",
                      "/"};
  // bubblewrap leaves root its capabilities, and these reach past every namespace.
  for (const char* capability : {"CAP_SYS_ADMIN", "CAP_SYS_BOOT", "CAP_SYS_MODULE", "CAP_SYS_RAWIO",
                                 "CAP_SYS_TIME", "CAP_MKNOD"}) {
    bubblewrap.insert(bubblewrap.end(), {"--cap-drop", capability});
  }
  return launcher(std::move(bubblewrap), mounts, true);
}

Launcher Sandbox::for_plain_build(const fs::path& project, const fs::path& state_folder) const {
  return launcher({"bwrap", "--dev-bind", "/", "/"},
                  {{"/", "/", true}, {project, project, false}, {state_folder, state_folder, true}},
                  false);
}

bool tells_of_confinement(std::string_view output) {
  return contains(output, "Read-only file system") || contains(output, "etwork is unreachable");
}

} // namespace assay
