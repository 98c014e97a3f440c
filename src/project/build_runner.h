#pragma once

#include "helper/compiler_line.h"
#include "process/variables.h"
#include "project/build_record.h"
#include "project/project.h"
#include "project/toolbox.h"
#include "sandbox/private_copy.h"

namespace assay {

struct BuildResult {
  ProcessResult process;
  std::vector<CompilerRun> compiler_runs;

  bool succeeded() const { return process.succeeded(); }
  /// Of a source, and not of a link alone.
  bool has_failed_compilation() const;
  /// Likewise, unless a file was missing, which another step may yet make.
  bool has_faulty_source() const;
};

/// Runs the commands of a build, with every compiler going through assay's shim.
class BuildRunner {
public:
  /// For builds without a mutant.
  BuildRunner(const Project& project, const Toolbox& tools, const Sandbox& sandbox,
              bool instrumented, unsigned jobs);
  /// For the same builds in a private copy, which may hold a mutant.
  BuildRunner(const BuildRunner& plain, PrivateCopy& copy, unsigned jobs);

  /// Where a file is, by the build's name for it.
  fs::path actual_path(const fs::path& path) const;
  /// The most that one of its builds has used.
  const Limits& needs() const { return needs_; }
  unsigned jobs() const { return jobs_; }
  bool may_hold_mutant() const { return copy_ != nullptr; }
  /// Where the shim notes the compilers' runs, by the build's name for it.
  fs::path compiler_log() const;
  fs::path preloaded_library() const;

  BuildResult build(std::vector<std::string> argv, const fs::path& directory,
                    const Environment& more = {});
  /// For a build tool, whose command depends on the number of jobs. Many projects leave a
  /// dependency out of their rules, so a failure that may come from a race is tried again with one
  /// job.
  /// Not with a mutant, where a second try would start from what the first has done.
  BuildResult build_in_parallel(const std::function<std::vector<std::string>(unsigned)>& command,
                                const fs::path& directory);
  /// Without the shim, as for configuring.
  ProcessResult run(std::vector<std::string> argv, const fs::path& directory);
  /// Returns what the command prints on stdout, or throws.
  std::string ask(std::vector<std::string> argv, const fs::path& directory);

  /// An environment that one of its commands has seen, without what only builds are given.
  Environment as_for_tests(Environment seen) const;

  /// From now on the compilers' warnings count, as they do in the project's own build.
  void keep_own_flags();

  /// For all its later commands.
  void set_variables(const Environment& variables);

  /// Adds what sends a compiler through the shim, for a test that builds something.
  void intercept_compilers(Environment& environment) const;

  /// Is told, while a command runs, how many files it has compiled.
  std::function<void(std::size_t)> on_progress;
  Limits limits; ///< Of `build`.
  /// If set, it learns what `build` and `run` consult.
  const BuildRecord* record = nullptr;

private:
  Executor& executor() { return copy_ != nullptr ? copy_->executor() : *executor_; }
  ProcessResult execute(const Request& request, const std::function<void()>& while_waiting);

  const Toolbox& tools_;
  fs::path state_folder_;
  bool instrumented_;
  unsigned jobs_;
  Environment environment_;
  Limits needs_;
  PrivateCopy* copy_ = nullptr;
  std::optional<Executor> executor_; ///< Without a private copy.
};

/// The lines of a build's output that say what went wrong, indented.
std::string quote_build_errors(std::string_view output);

/// The first error of a compiler or a linker, without secrets. Empty if there is none.
std::string first_compiler_error(std::string_view output);

} // namespace assay
