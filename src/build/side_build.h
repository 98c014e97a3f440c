// Compiles the project's code once more, apart from its build system, to link programs of assay's
// own making against it: harnesses, written tests and libFuzzer targets.
#pragma once

#include "build/mutant_build.h"

#include <mutex>

namespace assay {

using Words = std::vector<std::string>;

struct SideOptions {
  std::string name; ///< Of its folder in `.assay/`.
  Words flags;      ///< For compiling and linking.
  Words link_flags;
  std::string compiler; ///< In place of the project's, if it is not empty.
};

struct Artifact {
  fs::path file; ///< Empty if it failed.
  std::string diagnostics;
};

/// It compiles the files as the work copy holds them at the time, and keeps each object under a
/// hash of what went into it. So after an edit, only what reads the edited file is compiled.
class SideBuild {
public:
  SideBuild(Workspace& workspace, const ParseResult& parsed, SideOptions options);
  SideBuild(const SideBuild&) = delete;
  SideBuild& operator=(const SideBuild&) = delete;
  /// Removes the objects that were not used.
  ~SideBuild();

  /// Until it is called again, the code is compiled with this mutant in it; for null, with none.
  void use_mutant(const Mutant* mutant);

  /// The code under test as an archive, with `main` renamed.
  Artifact library();
  /// A file of our own, which may include any of the project's. It is compiled as `like` is: as
  /// C++, unless it is named as C. With `stands_alone`, it includes none of them.
  Artifact compile(const std::string& name, const std::string& text, const Unit& like,
                   const Words& more_flags = {}, bool stands_alone = false);
  /// `inputs` are followed by the libraries that the project's build has made or uses.
  Artifact link(const std::string& name, const Unit& like, const Words& inputs);

private:
  Artifact compile_unit(const Unit& unit, std::size_t thread);
  Artifact make(const std::string& name, const std::string& key, Words argv,
                const fs::path& directory, std::size_t thread);
  ProcessResult run(Words argv, const fs::path& directory, const fs::path& output,
                    std::size_t thread);
  std::string hash_of_code(const std::string& reader) const;
  Words other_libraries();

  Workspace& workspace_;
  const ParseResult& parsed_;
  SideOptions options_;
  fs::path folder_;
  std::vector<std::unique_ptr<Executor>> executors_;
  std::optional<MutantBuild> mutant_;
  std::optional<Words> other_libraries_;
  std::set<fs::path> used_;
  std::mutex mutex_;
};

/// The units of the code under test, each file once.
std::vector<Unit> units_under_test(const Workspace& workspace, const ParseResult& parsed);

/// The folders of a unit's `-I` and the like, as absolute paths.
std::vector<fs::path> include_folders(const Unit& unit);

} // namespace assay
