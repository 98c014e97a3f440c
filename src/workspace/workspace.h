// A copy of the project in `.assay/`, and the means to build it.
#pragma once

#include "model/parse_result.h"
#include "project/build_system.h"
#include "workspace/build_choice.h"
#include "workspace/locked_project.h"
#include "workspace/run_log.h"

namespace assay {

/// A shared workspace after its build, for another machine that sees the same files.
struct BuiltWorkspace {
  CopySite site;
  BuildChoice choice;
  std::vector<Unit> units;
  std::map<std::string, std::set<std::string>> read_by;
  std::set<std::string> copied_files;
};
ASSAY_SERIALIZABLE(BuiltWorkspace, site, choice, units, read_by, copied_files)

/// It never holds a mutant: see `MutantBuild`.
class Workspace {
public:
  /// The shared one holds the switches and the runtime. The plain one holds nothing of assay's.
  enum class Kind { shared, plain };

  /// Brings the copy up to date and configures it. It is built as `like` says, or else in the way
  /// that is found to work.
  Workspace(const LockedProject& project, RunLog& log, Kind kind,
            const std::optional<BuildChoice>& like = {});
  /// Serves only to build mutants, in private copies.
  Workspace(const LockedProject& project, RunLog& log, BuiltWorkspace built);

  BuiltWorkspace as_built() const;

  const LockedProject& project() const { return project_; }
  const WorkCopy& copy() const { return copy_; }
  BuildRunner& runner() { return runner_; }
  const BuildChoice& choice() const { return prepared_.choice; }
  BuildSystem& system() const { return *prepared_.system; }
  const BuildRecord& record() const { return record_; }
  const std::vector<Unit>& units() const { return prepared_.units; }

  /// See `WorkCopy::show`. `plan` tells what else must then be compiled again.
  void show(const Texts& texts, const Plan& plan);
  /// The files that `show` has written since the last build.
  const std::vector<std::string>& unbuilt() const { return unbuilt_; }

  /// Afterwards all that was built is of the files as they are, whatever the build tool knows.
  BuildResult build();
  BuildResult build_with_progress(const std::string& label);
  /// Refuses if the build fails.
  void require_build(const std::string& label);

  /// The most that a build of this copy has used, which is usually what its first one did.
  Limits build_needs() const;

  /// The same in the private copy that `runner` works in, where these files have been edited.
  BuildResult rebuild(BuildRunner& runner, const std::vector<std::string>& edited);

  /// The same, after all that was built there has been removed.
  BuildResult build_anew(BuildRunner& runner);

  /// For private copies of it as it is now.
  CopySite copy_site() const;

private:
  void prepare(const std::optional<BuildChoice>& like, const std::string& label);
  void announce_choice() const;
  fs::path choice_file() const { return copy_.folder() / "choice"; }
  /// False if the build cannot have failed for those, or if there are no more of them.
  bool leave_off_extras(const BuildResult& failed);
  /// Makes the build tool compile again what reads these files. Returns the outputs that it
  /// removed.
  std::vector<fs::path> outdate(const std::vector<std::string>& edited,
                                const BuildRunner& runner) const;
  bool needs_build_anew(const std::vector<std::string>& edited) const;
  void warn_of_unlisted_macros(const BuildResult& result) const;

  const LockedProject& project_;
  RunLog& log_;
  WorkCopy copy_;
  BuildRecord record_;
  BuildRunner runner_;
  Prepared prepared_;
  std::map<std::string, std::set<std::string>> read_by_; ///< These two are as in `Plan`.
  std::set<std::string> copied_files_;
  std::vector<std::string> unbuilt_;
  std::optional<CopySite> given_site_; ///< Of a `BuiltWorkspace`.
};

} // namespace assay
