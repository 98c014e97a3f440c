#include "project/build_system.h"
#include "project/cmake_presets.h"
#include "project/compile_database.h"
#include "project/ctest.h"
#include "project/file_roles.h"
#include "support/text.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "project/build_failure.h"
#include "project/cmake_cache.h"
#include "project/test_target.h"

namespace assay {
namespace {

Json read_json(const fs::path& file) {
  const Json value = Json::parse(try_read_file(file).value_or(""), nullptr, false);
  return value.is_object() ? value : Json::object();
}

class CMakeBuild : public BuildSystem {
public:
  explicit CMakeBuild(BuildContext context)
      : context_(std::move(context)), build_(context_.copy.build()),
        presets_(context_.settings.preset, context_.copy, context_.settings.folder) {}

  std::vector<Unit> prepare() override {
    WorkCopy& copy = context_.copy;
    // CMake scripts commonly list the files, and some read headers and tests. Few read other code.
    const bool is_current =
        copy.is_configured() &&
        std::ranges::all_of(copy.differences(), [&](const std::string& name) {
          return is_source_file(name) && copy.has_file(name) && fs::exists(copy.source() / name) &&
                 role_of(name, copy.original_text(name), context_.config) == FileRole::mutated;
        });
    copy.sync();
    if (const ProcessResult result =
            is_current ? ProcessResult{Ending::exited} : configure(context_.runner);
        !result.succeeded()) {
      cache_of_failure_ = read_cmake_cache(build_);
      // CMake caches a failed look-up, which would fail again after the user has fixed its cause.
      remove_tree(build_ / "CMakeCache.txt");
      refuse_failed_build("configure", result, context_.copy);
    }
    take_as_built();
    copy.mark_configured();
    return read_compile_database(build_ / "compile_commands.json");
  }

  void take_as_built() override {
    presets_.lead_to_copy(context_.runner);
    extra_targets_ = remembered_extra_targets();
  }

  BuildResult build() override {
    BuildResult result = rebuild(context_.runner);
    if (!result.succeeded() || std::exchange(has_built_, true)) {
      return result;
    }
    std::set<std::string> missing = unbuilt_test_programs();
    if (missing.empty()) {
      return result;
    }
    extra_targets_.merge(missing);
    write_file(extra_targets_file(),
               "\n" + join({extra_targets_.begin(), extra_targets_.end()}, "\n") + "\n");
    return rebuild(context_.runner);
  }

  BuildResult rebuild(BuildRunner& runner) override {
    return build_test_programs(
        runner.build_in_parallel([&](unsigned jobs) { return build_command(jobs); },
                                 context_.home()),
        context_, build_, runner);
  }

  BuildResult build_anew(BuildRunner& runner) override {
    BuildResult configured{configure(runner)};
    return configured.succeeded() ? rebuild(runner) : configured;
  }

  std::vector<TestCommand> tests() override {
    if (!context_.settings.test_command.empty()) {
      return tests_of_target(context_, build_);
    }
    if (presets_.has_test_preset()) {
      return list_ctest_tests(presets_.test_command(), context_.home(), build_,
                              presets_.test_environment(context_.runner), context_.runner);
    }
    return list_ctest_tests(build_, configuration(), context_.runner);
  }

  /// The cases that a framework's own macro adds are included from a file that the build writes.
  bool declares_tests() override {
    const std::string declared = text_of_ctest_files(build_);
    return !context_.settings.test_command.empty() || contains(declared, "add_test(") ||
           contains(declared, "include(");
  }

  std::vector<BuildOption> options() override {
    std::vector<BuildOption> options;
    for (const auto& [name, entry] :
         cache_of_failure_.empty() ? read_cmake_cache(build_) : cache_of_failure_) {
      if (entry.type == "BOOL" && !name.starts_with("CMAKE_")) {
        options.push_back({name, entry.is_on(),
                           fmt::format("-D{}={}", name, entry.is_on() ? "OFF" : "ON"),
                           entry.description});
      }
    }
    return options;
  }

  std::map<std::string, std::string> custom_targets() override {
    std::map<std::string, std::string> commands;
    for (const Json& target : targets()) {
      if (const std::string name = target.value("name", "");
          target.value("type", "") == "UTILITY") {
        commands[name] = "cmake --build . --target " + shell_quote(name);
      }
    }
    return commands;
  }

  std::vector<std::string> essential_targets() override {
    std::set<std::string> names;
    for (const Json& target : targets()) {
      const auto is_example = [&](const Json& source) {
        return role_of(source.value("path", ""), "", context_.config) == FileRole::example;
      };
      if (target.contains("compileGroups") &&
          std::ranges::none_of(target.value("sources", Json::array()), is_example)) {
        names.insert(target.value("name", ""));
      }
    }
    return {names.begin(), names.end()};
  }

  std::map<fs::path, std::vector<fs::path>> programs() override {
    std::map<fs::path, std::vector<fs::path>> programs;
    for (const Json& target : targets()) {
      for (const Json& source : target.value("type", "") == "EXECUTABLE"
                                    ? target.value("sources", Json::array())
                                    : Json::array()) {
        programs[build_ / target.value("/artifacts/0/path"_json_pointer, "")].push_back(
            (context_.home() / source.value("path", "")).lexically_normal());
      }
    }
    return programs;
  }

  std::set<std::string> sources_of_test_programs() const override {
    const std::string declared = text_of_ctest_files(build_);
    std::set<std::string> sources;
    std::set<std::string> of_libraries; // Such a file may have a `main` behind a macro.
    for (const Json& target : targets()) {
      const std::string program = target.value("nameOnDisk", "");
      const bool is_test = target.value("type", "") == "EXECUTABLE" &&
                           !target.contains("install") &&
                           (contains(declared, "/" + program + "\")") ||
                            contains(declared, " \"" + program + "\")"));
      if (is_test || target.value("type", "").ends_with("_LIBRARY")) {
        for (const Json& source : target.value("sources", Json::array())) {
          (is_test ? sources : of_libraries)
              .insert(relative_to((context_.home() / source.value("path", "")).lexically_normal(),
                                  context_.copy.source()));
        }
      }
    }
    std::erase_if(sources, [&](const std::string& name) { return of_libraries.contains(name); });
    return sources;
  }

private:
  ProcessResult configure(BuildRunner& runner) {
    write_file(runner.actual_path(build_) / ".cmake/api/v1/query/codemodel-v2", "");
    std::vector<std::string> argv{"cmake"};
    const BuildSettings& settings = context_.settings;
    if (!settings.preset.empty()) {
      argv.insert(argv.end(), {"--preset", settings.preset});
    }
    argv.insert(argv.end(), settings.cmake_args.begin(), settings.cmake_args.end());
    argv.insert(argv.end(), {"-S", context_.home(), "-B", build_, "--no-warn-unused-cli",
                             "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"});
    return runner.run(argv, context_.home());
  }

  std::vector<std::string> build_command(unsigned jobs) const {
    std::vector<std::string> argv = presets_.build_command();
    argv.insert(argv.end(), {"--parallel", std::to_string(jobs)});
    if (const std::string chosen = configuration(); !chosen.empty()) {
      argv.insert(argv.end(), {"--config", chosen});
    }
    const std::vector<std::string>& targets = context_.settings.targets;
    argv.emplace_back("--target");
    std::ranges::copy(targets.empty() ? std::vector<std::string>{"all"} : targets,
                      std::back_inserter(argv));
    argv.insert(argv.end(), extra_targets_.begin(), extra_targets_.end());
    return argv;
  }

  /// Empty unless the generator builds several configurations.
  std::string configuration() const {
    auto entries = read_cmake_cache(build_);
    const std::string& types = entries["CMAKE_CONFIGURATION_TYPES"].value;
    return contains(entries["CMAKE_GENERATOR"].value, "Multi-Config")
               ? types.substr(0, types.find(';'))
               : "";
  }

  /// From CMake's file API.
  std::vector<Json> targets() const {
    std::vector<Json> found;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(build_ / ".cmake/api/v1/reply", ignored)) {
      if (entry.path().filename().native().starts_with("target-")) {
        found.push_back(read_json(entry.path()));
      }
    }
    return found;
  }

  /// Projects with a `check` target often keep their test programs out of the default build.
  /// Those are the programs that a test names and that the default build has not made.
  std::set<std::string> unbuilt_test_programs() const {
    const std::string declared = text_of_ctest_files(build_);
    std::set<std::string> names;
    for (const Json& target : targets()) {
      const std::string name = target.value("name", "");
      const std::string program = target.value("/artifacts/0/path"_json_pointer, "");
      const std::string file_name = target.value("nameOnDisk", "");
      if (target.value("type", "") == "EXECUTABLE" && !fs::exists(build_ / program) &&
          (contains(declared, "/" + file_name + "\"") ||
           contains(declared, "\"" + file_name + "\"") ||
           contains(declared, "/" + name + "[1]_include"))) {
        names.insert(name);
      }
    }
    return names;
  }

  fs::path extra_targets_file() const { return context_.copy.folder() / "extra-targets"; }

  /// Remembered, since they exist after the first build but still need rebuilding.
  std::set<std::string> remembered_extra_targets() const {
    const std::string remembered = try_read_file(extra_targets_file()).value_or("");
    std::set<std::string> names;
    for (const Json& target : remembered.empty() ? std::vector<Json>() : targets()) {
      if (const std::string name = target.value("name", "");
          contains(remembered, "\n" + name + "\n")) {
        names.insert(name);
      }
    }
    return names;
  }

  BuildContext context_;
  fs::path build_;
  CMakePresets presets_;
  std::set<std::string> extra_targets_;
  std::map<std::string, CacheEntry> cache_of_failure_;
  bool has_built_ = false;
};

} // namespace

std::unique_ptr<BuildSystem> make_cmake_build(BuildContext context) {
  return std::make_unique<CMakeBuild>(std::move(context));
}

} // namespace assay
