// A project with all that builds it. Scripts stand in for the build tools.
#pragma once

#include "project/build_system.h"
#include "support/text.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"
#include "tests/unit/process/surroundings.h"

#include <memory>
#include <optional>

namespace assay {

class Building : public testing::Test {
protected:
  using Words = std::vector<std::string>;

  /// Puts a program on the PATH that notes its arguments and then runs `script`.
  void fake(const std::string& name, const std::string& script = "") const {
    write_script(outside / "bin" / name,
                 fmt::format("echo {} \"$*\" >>{}\n{}", name,
                             shell_quote((outside / "calls").native()), script));
  }

  /// Since the last time, with the work copy's folder as `~`.
  Words calls() const {
    const std::string text =
        replace_all(try_read_file(outside / "calls").value_or(""), folder.native(), "~");
    fs::remove(outside / "calls");
    const auto lines = split_lines(text);
    return {lines.begin(), lines.end()};
  }

  /// As a new run would.
  BuildSystem& open(BuildKind kind) {
    inventory = take_inventory(root);
    copy.emplace(folder, root, inventory, "recipe");
    project.config.build.system = kind;
    system = make_build_system({project.config, project.config.build, *copy, runner});
    return *system;
  }

  Scratch scratch;
  const fs::path root = scratch.root();
  const fs::path outside = root.parent_path();
  const fs::path folder = root / ".assay/copy";
  const fs::path source = folder / "tree/project";
  const fs::path build = folder / "build";
  const ScopedVariable path{
      "PATH", fmt::format("{}/bin:{}", outside.string(), value_in(current_environment(), "PATH"))};
  Project project{root};
  const Toolbox tools{root / ".assay/tools"};
  const Sandbox sandbox = Sandbox::off(tools.helper());
  BuildRunner runner{project, tools, sandbox, false, 3};
  Inventory inventory;
  std::optional<WorkCopy> copy;
  std::unique_ptr<BuildSystem> system;
};

} // namespace assay
