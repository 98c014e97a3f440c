// A folder in which shell scripts are fuzzed.
#pragma once

#include "fuzz/target.h"
#include "support/text.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"
#include "tests/unit/process/surroundings.h"

namespace assay {

class Fuzzing : public testing::Test {
protected:
  using Words = std::vector<std::string>;

  /// The script finds its input in `$1`.
  void use_script(const std::string& script) {
    settings.argv = {"/bin/sh", "-c", script, "sh"};
    settings.input = "argument";
  }

  /// What the scripts have added to `log` since the last time.
  Words logged() const {
    const std::string text = try_read_file(root / "log").value_or("");
    fs::remove(root / "log");
    const auto lines = split_lines(text);
    return {lines.begin(), lines.end()};
  }

  Scratch scratch;
  const fs::path root = scratch.root();
  const FuzzPlace place{root, root / "project",
                        Sandbox::off(ASSAY_BINARY_DIR "/tools/assay_helper"), root / "scratch"};
  FuzzSettings settings{.name = "one", .timeout = 60};
};

} // namespace assay
