#include "discovery/description.h"

#include "support/mapped.h"
#include "support/text.h"
#include "support/toml_table.h"

#include <fmt/format.h>
#include <span>

namespace assay {
namespace {

std::string name_of_system(const BuildSettings& settings) {
  const std::string place = settings.folder.empty() ? "" : " in " + settings.folder;
  if (settings.system != BuildKind::make) {
    return (settings.system == BuildKind::cmake ? "CMake" : "Meson") + place;
  }
  return (settings.configure.empty() ? "Make" : "configure and Make") + place;
}

std::string line_for(const char* key, const std::string& value) {
  return value.empty() ? "" : fmt::format("{} = {}\n", key, toml_string(value));
}

std::string line_for(const char* key, const std::vector<std::string>& values) {
  return values.empty() ? ""
                        : fmt::format("{} = [{}]\n", key, join(mapped(values, toml_string), ", "));
}

} // namespace

std::string describe_build(const BuildSettings& settings) {
  constexpr std::size_t most_shown = 4;
  if (settings.system == BuildKind::make) {
    std::vector<std::string> steps{settings.configure, settings.command};
    std::erase(steps, "");
    return (steps.empty() ? settings.test_command : join(steps, " && ")) +
           (settings.folder.empty() ? "" : ", in " + settings.folder);
  }
  // The last ones are assay's own doing.
  const auto& arguments =
      settings.system == BuildKind::cmake ? settings.cmake_args : settings.meson_args;
  std::vector<std::string> parts(arguments.rbegin(), arguments.rend());
  if (!settings.preset.empty()) {
    parts.insert(parts.begin(), "the preset " + settings.preset);
  }
  return name_of_system(settings) + (parts.empty() ? "" : ", with " + some_of(parts, most_shown)) +
         (settings.targets.empty() ? "" : "; only " + some_of(settings.targets, most_shown));
}

std::string describe_tests(const BuildSettings& settings) {
  if (!settings.test_command.empty()) {
    return settings.test_command;
  }
  return settings.system == BuildKind::meson ? "those that Meson lists" : "those that CTest lists";
}

std::string describe_alternative(const BuildSettings& chosen,
                                 const std::vector<BuildSettings>& readings) {
  const auto offer = [](const std::string& what, const std::string& line) {
    return fmt::format("{}; {} under [build] in assay.toml picks that", what, trim(line));
  };
  const auto later = std::ranges::find_if(readings, [&](const BuildSettings& one) {
    return one.system == chosen.system && one.folder == chosen.folder;
  });
  bool has_passed_chosen = false;
  for (const BuildSettings& other : std::span(later, readings.end())) {
    if (other.folder == chosen.folder && other.system != chosen.system) {
      return offer(name_of_system(other), line_for("system", name_of(other.system)));
    }
    if (other.folder == chosen.folder && has_passed_chosen && !other.test_command.empty()) {
      return offer(other.test_command, line_for("test_command", other.test_command));
    }
    has_passed_chosen = has_passed_chosen || other.test_command == chosen.test_command;
    if (other.folder != chosen.folder && !chosen.folder.empty()) {
      return offer(name_of_system(other), line_for("folder", other.folder));
    }
  }
  return "";
}

std::string as_toml(const BuildSettings& settings) {
  return line_for("system", name_of(settings.system)) + line_for("folder", settings.folder) +
         line_for("preset", settings.preset) + line_for("cmake_args", settings.cmake_args) +
         line_for("meson_args", settings.meson_args) + line_for("targets", settings.targets) +
         line_for("configure", settings.configure) + line_for("command", settings.command) +
         line_for("test_command", settings.test_command);
}

std::string as_toml(const SuiteConfig& suite) {
  return "[[suite]]\n" + line_for("name", suite.name) + line_for("command", suite.command) +
         line_for("directory", suite.directory);
}

} // namespace assay
