// Readings for CMake and Meson: as the user has configured the project, or else plainly.
#include "discovery/readings.h"
#include "project/cmake_cache.h"
#include "project/file_roles.h"
#include "support/glob.h"
#include "support/json.h"
#include "support/regex.h"
#include "support/text.h"

#include <fmt/format.h>
#include <ranges>
#include <set>

namespace assay {
namespace {

using Arguments = std::vector<std::string>;

/// The folders that hold this file, one or two levels down, the latest first.
std::vector<fs::path> folders_with(const fs::path& home, const std::string& file) {
  std::multimap<std::int64_t, fs::path, std::greater<>> by_age;
  const auto add = [&](const fs::path& folder) {
    const std::optional<FileStamp> stamp = stamp_of(folder / file);
    if (stamp) {
      by_age.emplace(stamp->modified, folder);
    }
    return stamp.has_value();
  };
  for (const fs::path& folder : entries_of(home)) {
    if (!add(folder)) {
      std::ranges::for_each(entries_of(folder), add);
    }
  }
  std::vector<fs::path> folders;
  std::ranges::copy(std::views::values(by_age), std::back_inserter(folders));
  return folders;
}

/// For this project, and for this machine.
bool is_usable_build(const fs::path& build, const fs::path& home) {
  std::error_code ignored;
  return fs::equivalent(read_cmake_cache(build)["CMAKE_HOME_DIRECTORY"].value, home, ignored) &&
         std::ranges::none_of(entries_of(build / "CMakeFiles"), [](const fs::path& version) {
           return contains(try_read_file(version / "CMakeSystem.cmake").value_or(""),
                           R"(CMAKE_CROSSCOMPILING "TRUE")");
         });
}

/// What a user may have chosen, as opposed to what CMake has found out.
bool is_a_setting(const std::string& name, const CacheEntry& entry, const fs::path& root) {
  const bool names_a_dependency =
      any_name_matches({"CMAKE_PREFIX_PATH", "CMAKE_TOOLCHAIN_FILE", "*_ROOT"}, name);
  if (entry.value.empty() || (!names_a_dependency && contains(entry.value, root.native()))) {
    return false;
  }
  if (any_name_matches({"CMAKE_C_COMPILER", "CMAKE_CXX_COMPILER"}, name)) {
    return entry.value != "/usr/bin/cc" && entry.value != "/usr/bin/c++";
  }
  if (name.starts_with("CMAKE_")) {
    return names_a_dependency || any_name_matches({"CMAKE_BUILD_TYPE", "CMAKE_C*_FLAGS",
                                                   "CMAKE_*_LINKER_FLAGS", "CMAKE_C*_STANDARD"},
                                                  name);
  }
  return names_a_dependency || entry.type == "BOOL" || entry.type == "STRING" ||
         entry.type == "UNINITIALIZED";
}

Arguments arguments_of_cache(const fs::path& build, const fs::path& root) {
  const auto entries = read_cmake_cache(build);
  Arguments arguments;
  for (const auto& [name, entry] : entries) {
    const bool is_advanced = entries.contains(name + "-ADVANCED") && !name.starts_with("CMAKE_");
    if (!is_advanced && is_a_setting(name, entry, root)) {
      arguments.push_back(fmt::format("-D{}={}", name, entry.value));
    }
  }
  return arguments;
}

/// The one that the user has built with; or one that is meant for everyday work on this system.
std::string likeliest_preset(const fs::path& home, const std::string& built) {
  static const Arguments everyday{"default", "dev", "develop*", "test*", "*debug*", "*linux*"};
  static const Arguments special{"*win*", "*msvc*",  "*mac*",  "*xcode*", "*ios*",  "*android*",
                                 "*arm*", "*cross*", "*wasm*", "*san",    "*san-*", "*sanit*",
                                 "*cov*", "*tidy*",  "*fuzz*", "*bench*", "*doc*",  "*vs20*"};
  Arguments names;
  for (const char* file : {"CMakeUserPresets.json", "CMakePresets.json"}) {
    const Json presets = Json::parse(try_read_file(home / file).value_or(""), nullptr,
                                     /*allow_exceptions=*/false, /*ignore_comments=*/true);
    for (const Json& preset :
         presets.is_object() ? presets.value("configurePresets", Json()) : Json()) {
      if (preset.is_object() && preset.value("hidden", Json()) != true &&
          preset.value("name", Json()).is_string()) {
        names.push_back(preset["name"]);
      }
    }
  }
  if (std::ranges::count(names, built) > 0 || (!built.empty() && names.size() > 1)) {
    return std::ranges::count(names, built) > 0 ? built : "";
  }
  std::erase_if(names,
                [](const std::string& name) { return any_name_matches(special, to_lower(name)); });
  for (const std::string& pattern : everyday) {
    for (const std::string& name : names) {
      if (name_matches(pattern, to_lower(name))) {
        return name;
      }
    }
  }
  return names.size() == 1 ? names[0] : "";
}

/// Of the project's own CMake files, down to `depth` levels.
std::string text_of_cmake_files(const fs::path& root, const fs::path& folder, int depth) {
  std::string text;
  for (const fs::path& path : entries_of(folder)) {
    std::error_code ignored;
    if (path.filename() == "CMakeLists.txt" || path.extension() == ".cmake") {
      text += try_read_file(path).value_or("");
    } else if (depth > 0 && fs::is_directory(path, ignored) && !stamp_of(path / "CMakeCache.txt") &&
               role_of(relative_to(path, root) + "/a.c", "", {}) != FileRole::example) {
      text += text_of_cmake_files(root, path, depth - 1);
    }
  }
  return text;
}

/// These make FetchContent take a test framework from the system, where it would download it.
Arguments arguments_against_downloads(const fs::path& home) {
  const char* googletest = "/usr/src/googletest"; // Debian's and Ubuntu's libgtest-dev.
  const std::string text = text_of_cmake_files(home, home, 2);
  std::set<std::string> arguments;
  for (std::string name :
       search_for(R"((?i)FetchContent_Declare\s*\(\s*(googletest|gtest|catch2|doctest)\s[^)]*?)"
                  R"((?:GIT_REPOSITORY|URL\s+"?http))")
           .find_all(text)) {
    std::ranges::transform(name, name.begin(), ::toupper);
    const bool needs_catch_3 =
        search_for(R"(Catch2WithMain|Catch2[^)]*GIT_TAG\s+v?3)").matches(text);
    if (name.starts_with('G') && fs::exists(googletest)) {
      arguments.insert(fmt::format("-DFETCHCONTENT_SOURCE_DIR_{}={}", name, googletest));
    } else if (name != "CATCH2" || !needs_catch_3 || !fs::exists("/usr/include/catch2/catch.hpp")) {
      arguments.insert("-DFETCHCONTENT_TRY_FIND_PACKAGE_MODE=ALWAYS");
    }
  }
  return {arguments.begin(), arguments.end()};
}

} // namespace

Readings cmake_readings(const fs::path& root, const BuildSettings& given) {
  const fs::path home = root / given.folder;
  if (!fs::exists(home / "CMakeLists.txt")) {
    return {};
  }
  if (!given.cmake_args.empty() || !given.preset.empty()) {
    return {given};
  }
  std::vector<fs::path> builds = folders_with(root, "CMakeCache.txt");
  std::erase_if(builds, [&](const fs::path& build) { return !is_usable_build(build, home); });
  Readings ways;
  if (const std::string preset = likeliest_preset(home, builds.empty() ? "" : builds[0].filename());
      !preset.empty()) {
    ways.emplace_back(given).preset = preset;
  }
  if (const Arguments settings = builds.empty() ? Arguments() : arguments_of_cache(builds[0], root);
      !settings.empty()) {
    ways.emplace_back(given).cmake_args = settings;
  }
  ways.push_back(given);
  const Arguments local = arguments_against_downloads(home);
  Readings readings;
  for (const BuildSettings& way : ways) {
    if (!local.empty()) {
      std::ranges::copy(local, std::back_inserter(readings.emplace_back(way).cmake_args));
    }
    readings.push_back(way);
  }
  return readings;
}

Readings meson_readings(const fs::path& root, const BuildSettings& given) {
  BuildSettings base = given;
  if (!fs::exists(root / base.folder / "meson.build")) {
    return {};
  }
  Readings readings{base};
  // Meson keeps the options of `meson setup` and `meson configure` there, as `name = value`.
  const std::string kept = "meson-private/cmd_line.txt";
  for (const fs::path& build :
       base.meson_args.empty() ? folders_with(root / base.folder, kept) : std::vector<fs::path>()) {
    const std::string text = try_read_file(build / kept).value_or("");
    if (contains(text, "\ncross_file = ")) {
      continue;
    }
    for (const std::string& option :
         search_for(R"((?m)^\S+ = .*)").find_all(text.substr(0, text.find("[properties]")))) {
      base.meson_args.push_back("-D" + std::string(option).replace(option.find(" = "), 3, "="));
    }
    readings.insert(readings.begin(), base.meson_args.empty() ? 0 : 1, base);
    break;
  }
  return readings;
}

} // namespace assay
