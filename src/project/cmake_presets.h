// The build preset and the test preset that go with a configure preset. They name the user's own
// build folder, so the work copy gets presets that inherit from them and name its own.
#pragma once

#include "project/build_runner.h"

namespace assay {

class CMakePresets {
public:
  /// `name` is that of the configure preset, or empty for none. The presets are in `folder`.
  CMakePresets(std::string name, const WorkCopy& copy, fs::path folder)
      : name_(std::move(name)), copy_(copy), folder_(std::move(folder)) {}

  /// Writes the copy's presets. The functions below need that.
  void lead_to_copy(BuildRunner& runner);

  /// These run in the copy of that folder.
  std::vector<std::string> build_command() const;
  std::vector<std::string> test_command() const;

  bool has_test_preset() const { return has_test_preset_; }
  /// What CTest gives a test that has no variables of its own.
  Environment test_environment(BuildRunner& runner) const;

private:
  /// `kind` is "build" or "test". Empty if there is none.
  std::string preset_for(const std::string& kind, BuildRunner& runner) const;
  fs::path spy_folder() const { return copy_.folder() / "preset-environment"; }

  std::string name_;
  const WorkCopy& copy_;
  fs::path folder_;
  bool has_build_preset_ = false;
  bool has_test_preset_ = false;
};

} // namespace assay
