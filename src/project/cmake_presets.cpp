#include "project/cmake_presets.h"

#include "support/json.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr const char* user_presets = "CMakeUserPresets.json";
constexpr const char* own_preset = "assay";
constexpr const char* spy_preset = "assay-environment";

Json presets_in(const WorkCopy& copy, const fs::path& file) {
  const std::string text = copy.has_file(file) ? copy.original_text(file) : "";
  const Json presets =
      Json::parse(text, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
  return presets.is_object() ? presets : Json::object();
}

} // namespace

/// The one of the same name, or else the first that names the configure preset.
std::string CMakePresets::preset_for(const std::string& kind, BuildRunner& runner) const {
  std::vector<std::string> candidates{name_};
  for (const char* file : {user_presets, "CMakePresets.json"}) {
    for (const Json& preset :
         presets_in(copy_, folder_ / file).value(kind + "Presets", Json::array())) {
      if (preset.value("configurePreset", "") == name_) {
        candidates.push_back(preset.value("name", ""));
      }
    }
  }
  const std::string usable =
      runner.ask({"cmake", "--list-presets=" + kind}, copy_.source() / folder_);
  std::erase_if(candidates,
                [&](const std::string& name) { return !contains(usable, "\n  \"" + name + "\""); });
  return candidates.empty() ? "" : candidates[0];
}

void CMakePresets::lead_to_copy(BuildRunner& runner) {
  if (name_.empty()) {
    return;
  }
  const std::string build = preset_for("build", runner);
  const std::string test = preset_for("test", runner);
  has_build_preset_ = !build.empty();
  has_test_preset_ = !test.empty();
  Json presets = presets_in(copy_, folder_ / user_presets);
  presets["version"] =
      std::max({2, presets.value("version", 0),
                presets_in(copy_, folder_ / "CMakePresets.json").value("version", 0)});
  const auto add = [&](const char* name, const fs::path& folder) {
    presets["configurePresets"].push_back(
        {{"name", name}, {"inherits", name_}, {"binaryDir", folder.native()}});
    for (const auto& [list, parent] : {std::pair("buildPresets", build), {"testPresets", test}}) {
      if (!parent.empty()) {
        presets[list].push_back({{"name", name}, {"inherits", parent}, {"configurePreset", name}});
      }
    }
  };
  add(own_preset, copy_.build());
  add(spy_preset, spy_folder());
  update_file(copy_.source() / folder_ / user_presets, presets.dump());
}

std::vector<std::string> CMakePresets::build_command() const {
  return {"cmake", "--build",
          has_build_preset_ ? std::string("--preset=") + own_preset : copy_.build().native()};
}

std::vector<std::string> CMakePresets::test_command() const {
  return {"ctest", "--preset", own_preset};
}

/// CTest reads its list of tests as a CMake script, in the preset's environment.
Environment CMakePresets::test_environment(BuildRunner& runner) const {
  const fs::path told = spy_folder() / "variables";
  write_file(spy_folder() / "CTestTestfile.cmake",
             "execute_process(COMMAND env -0 OUTPUT_FILE variables)\n");
  runner.ask({"ctest", "--preset", spy_preset, "--show-only"}, copy_.source() / folder_);
  const std::string variables = read_file(told);
  remove_tree(told);
  Environment seen;
  for (const std::string_view variable : split(variables, '\0')) {
    if (const std::size_t equals = variable.find('='); equals != std::string_view::npos) {
      seen.emplace(variable.substr(0, equals), variable.substr(equals + 1));
    }
  }
  return runner.as_for_tests(std::move(seen));
}

} // namespace assay
