// The one door through which assay starts builds, tests and the user's other commands.
//
// A program that may hold a mutant runs in a `PrivateCopy`, and a fuzzed one in an `Overlay`. Both
// go through `confined`. docs/safety.md says what that promises.
#pragma once

#include "sandbox/policy.h"
#include "support/files.h"

namespace assay {

/// The command line that starts an `Executor`'s supervisor.
using Launcher = std::vector<std::string>;

/// Where programs expect to write, apart from their own folder.
constexpr std::array scratch_folders{"/tmp", "/var/tmp", "/dev/shm"};

class Sandbox {
public:
  /// The best that works here, by trial: each is often installed where it is not allowed to work.
  static Sandbox detect(const fs::path& helper);
  /// Without bubblewrap, and with no more of Landlock than this version of its ABI has.
  static Sandbox with_landlock(const fs::path& helper, int version);
  /// For a user who has asked for none.
  static Sandbox off(const fs::path& helper);

  bool confines() const { return kind_ == Kind::bubblewrap || kind_ == Kind::landlock; }
  bool is_off() const { return kind_ == Kind::off; }
  /// Refuses if nothing can confine a mutant here, unless the user has turned the sandbox off.
  void require() const;
  /// What is in force, in a sentence or two.
  std::string describe() const;

  /// It takes the broker to make a placeholder look like its original.
  bool has_broker() const { return has_broker_; }
  /// For a project whose work copies are to hold placeholders, if they can.
  Sandbox expecting_placeholders(bool expects) const;
  bool has_placeholders() const { return has_placeholders_; }

  /// It takes the broker for that too.
  Sandbox noting(Noting noting) const;

  /// The machine is read-only apart from `mounts`, and programs reach no process or socket but
  /// their own. Of two mounts that hold a path, the later counts.
  Launcher confined(const std::vector<Mount>& mounts) const;

  /// For a build without a mutant, which may need the network and the user's caches. The machine
  /// is as usual, but all of `project` apart from `state_folder` is read-only.
  Launcher for_plain_build(const fs::path& project, const fs::path& state_folder) const;

  /// For a command of the user's own that assay has not changed, such as an adapter or a judge.
  static Launcher for_unchanged_program(const fs::path& helper) { return {helper, "supervisor"}; }

private:
  enum class Kind { bubblewrap, landlock, missing, off };

  Sandbox(fs::path helper, Kind kind, bool has_broker)
      : helper_(std::move(helper)), kind_(kind), has_broker_(has_broker) {}

  /// Why it does not work. Empty if it does.
  std::string try_out() const;
  Launcher launcher(Launcher bubblewrap, const std::vector<Mount>& mounts, bool confines) const;

  fs::path helper_;
  Kind kind_;
  bool has_broker_;
  bool has_placeholders_ = false;
  Noting noting_ = Noting::nothing;
  int landlock_version_ = 0;
  std::string shortfall_; ///< Why nothing better is in force.
};

/// Whether a program's output has an error that the sandbox gives: for a write outside the copy, or
/// for a connection.
bool tells_of_confinement(std::string_view output);

} // namespace assay
