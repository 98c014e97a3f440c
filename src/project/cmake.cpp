#include "project/build_system.h"
#include "project/cmake_presets.h"
#include "project/compile_database.h"
#include "project/ctest.h"
#include "project/file_roles.h"
#include "support/text.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include <llvm/ADT/StringRef.h>

namespace assay {
namespace {

Json read_json(const fs::path& file) {
  const Json value = Json::parse(try_read_file(file).value_or(""), nullptr, false);
  return value.is_object() ? value : Json::object();
}

class CMakeBuild : public BuildSystem {
public:
  explicit CMakeBuild(BuildContext context)
      : context_(context), build_(context.copy.build()),
        presets_(context.config.preset, context.copy) {}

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
      // CMake caches a failed look-up, which would fail again after the user has fixed its cause.
      remove_tree(build_ / "CMakeCache.txt");
      refuse_failed_build("configure", result, context_.copy);
    }
    presets_.lead_to_copy(context_.runner);
    copy.mark_configured();
    extra_targets_ = remembered_extra_targets();
    return read_compile_database(build_ / "compile_commands.json");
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
    std::vector<std::string> argv = presets_.build_command();
    argv.insert(argv.end(), {"--parallel", std::to_string(runner.jobs())});
    if (const std::string chosen = configuration(); !chosen.empty()) {
      argv.insert(argv.end(), {"--config", chosen});
    }
    argv.insert(argv.end(), {"--target", "all"});
    argv.insert(argv.end(), extra_targets_.begin(), extra_targets_.end());
    return runner.build(argv, context_.copy.source());
  }

  BuildResult build_anew(BuildRunner& runner) override {
    BuildResult configured{configure(runner)};
    return configured.succeeded() ? rebuild(runner) : configured;
  }

  std::vector<TestCommand> tests() override {
    if (presets_.has_test_preset()) {
      return list_ctest_tests(presets_.test_command(), context_.copy.source(), build_,
                              presets_.test_environment(context_.runner), context_.runner);
    }
    return list_ctest_tests(build_, configuration(), context_.runner);
  }

  std::vector<std::string> ways_to_add_tests() override {
    const std::set<std::string> off{"off", "false", "no", "0"};
    std::vector<std::string> ways;
    for (const auto& [name, entry] : cache_entries()) {
      if (entry.type == "BOOL" && promises_tests(name) && off.contains(to_lower(entry.value))) {
        ways.push_back(fmt::format(R"(cmake_args = ["-D{}=ON"])", name));
      }
    }
    return ways;
  }

  std::set<std::string> sources_of_test_programs() const override {
    const std::string declared = text_of_ctest_files(build_);
    std::set<std::string> sources;
    for (const Json& target : targets()) {
      const std::string program = target.value("nameOnDisk", "");
      if (target.value("type", "") == "EXECUTABLE" && !target.contains("install") &&
          (contains(declared, "/" + program + "\")") ||
           contains(declared, " \"" + program + "\")"))) {
        for (const Json& source : target.value("sources", Json::array())) {
          sources.insert(source.value("path", ""));
        }
      }
    }
    return sources;
  }

private:
  ProcessResult configure(BuildRunner& runner) {
    write_file(runner.actual_path(build_) / ".cmake/api/v1/query/codemodel-v2", "");
    std::vector<std::string> argv{"cmake"};
    if (!context_.config.preset.empty()) {
      argv.insert(argv.end(), {"--preset", context_.config.preset});
    }
    argv.insert(argv.end(), context_.config.cmake_args.begin(), context_.config.cmake_args.end());
    // A precompiled header would have to come before the runtime's prelude.
    argv.insert(argv.end(),
                {"-S", context_.copy.source(), "-B", build_, "--no-warn-unused-cli",
                 "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON"});
    return runner.run(argv, context_.copy.source());
  }

  struct CacheEntry {
    std::string type;
    std::string value;
  };

  /// By name. A line of the cache is `NAME:TYPE=VALUE`, or a comment.
  std::map<std::string, CacheEntry> cache_entries() const {
    const std::string cache = try_read_file(build_ / "CMakeCache.txt").value_or("");
    std::map<std::string, CacheEntry> entries;
    for (const std::string_view line : split_lines(cache)) {
      const auto [key, value] = llvm::StringRef(line).split('=');
      if (const auto [name, type] = key.rsplit(':'); !type.empty() && !line.starts_with("//")) {
        entries[name.str()] = {type.str(), value.str()};
      }
    }
    return entries;
  }

  /// Empty unless the generator builds several configurations.
  std::string configuration() const {
    auto entries = cache_entries();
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
  bool has_built_ = false;
};

} // namespace

std::unique_ptr<BuildSystem> make_cmake_build(BuildContext context) {
  return std::make_unique<CMakeBuild>(context);
}

} // namespace assay
