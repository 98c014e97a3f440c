// Builds programs against the project's code, with its switches and with sanitizers, and runs them
// as tests are run.
#pragma once

#include "build/shared_build.h"
#include "build/side_build.h"
#include "witness/batch.h"

namespace assay {

struct OwnProgram {
  std::string name;
  std::string source;
  Words flags;
  Words inputs; ///< For the linker.
  std::string suffix = ".cpp";
};

class SanitizedBuild {
public:
  /// Programs are compiled as the first of `units` is, and see
  /// the headers that any of them does.
  SanitizedBuild(const Built& built, std::vector<Unit> units);

  /// With the edits of `mutant`, if there is one.
  Artifact build(const OwnProgram& program, const Mutant* mutant = nullptr);
  /// For a file that includes nothing of the code under test.
  Artifact compile_apart(const std::string& name, const std::string& source, const Words& flags);
  /// With the `main` of a harness.
  OwnProgram harness_of(std::string source);

  /// `harness` is the one to use for a batch that names none.
  witness::HarnessRunner runner(const fs::path& harness);

  struct Ran {
    ProcessResult process;
    bool mutant_ran = false;
  };
  Ran run(const Words& argv, const Arming& arming, std::size_t thread, unsigned care = 0);
  std::size_t threads();

private:
  const LockedProject& project() const { return built_.workspace->project(); }
  fs::path runtime_folder() const;
  fs::path runtime_object(const std::string& name, const std::string& source);

  const Built& built_;
  std::vector<Unit> units_;
  Words include_flags_;
  SideBuild build_;
  Workers workers_;
};

/// The numbers after `marker` in those of a compiler's messages that tell where an error is.
std::vector<std::uint32_t> blamed_in(std::string_view diagnostics, std::string_view marker);

} // namespace assay
