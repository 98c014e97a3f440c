#include "workflows/fuzz_programs.h"

#include "build/planning.h"
#include "build/side_build.h"
#include "suites/commands.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {
namespace {

std::string find_clang() {
  for (const char* name : {"clang-19", "clang-22", "clang-21", "clang-20", "clang"}) {
    if (const auto found = find_on_path(name, value_in(current_environment(), "PATH"))) {
      return *found;
    }
  }
  throw failure(
      "libFuzzer needs Clang, which is not on the PATH.\nInstall clang-19 and libclang-rt-19-dev.");
}

fs::path build_with_libfuzzer(const std::string& source, Workspace& workspace, Session& session) {
  const ParseResult parsed = parse_project(workspace, session.catalog, session.cache, session.log);
  const std::vector<Unit> units = units_under_test(workspace, parsed);
  const Unit& like = units.empty() ? workspace.units().at(0) : units[0];
  const fs::path file = workspace.copy().source() / source;
  SideBuild build(workspace, parsed,
                  {"libfuzzer",
                   {"-g", "-O1", "-fsanitize=fuzzer-no-link,address,undefined"},
                   {"-fsanitize=fuzzer,address,undefined"},
                   find_clang()});
  const auto made = [&](const Artifact& built) {
    if (built.file.empty()) {
      const bool lacks_runtime =
          contains(built.diagnostics, "libclang_rt") && contains(built.diagnostics, "No such file");
      throw refusal("the libFuzzer target {} does not build:\n{}{}", source,
                    quote_build_errors(built.diagnostics),
                    lacks_runtime
                        ? "Install Clang's runtime libraries: libclang-rt-19-dev."
                        : "It must define LLVMFuzzerTestOneInput, in C++ as extern \"C\", and "
                          "Clang must accept the project's code.");
    }
    return built.file.string();
  };
  // The line gives messages the user's own name for the file.
  const std::string text = fmt::format("#line 1 {}\n{}", Json(source).dump(), read_file(file));
  const Words inputs{
      made(build.compile(file.filename(), text, like, {"-iquote", file.parent_path()})),
      made(build.library())};
  return made(build.link("fuzzer", like, inputs));
}

} // namespace

void build_fuzz_program(FuzzSettings& settings, FuzzPlace& place, Session& session) {
  settings.libfuzzer =
      relative_inside(settings.libfuzzer, session.project.root).value_or(settings.libfuzzer);
  if (!settings.libfuzzer.empty() &&
      !session.project.inventory.contains(fs::path(settings.libfuzzer).lexically_normal())) {
    throw bad_input("the libFuzzer target {} is not a file of this project.", settings.libfuzzer);
  }
  Workspace workspace(session.project, session.log, Workspace::Kind::plain);
  workspace.show({}, {});
  workspace.require_build("Building the project as it is");
  place.sources = workspace.copy().source();
  place.home = workspace.copy().folder();
  if (settings.libfuzzer.empty()) {
    place.directory = directory_for(settings.command, workspace.copy());
    settings.argv = fuzz_argv(settings, place.directory, folders_of(workspace.copy()));
  } else {
    place.directory = place.sources;
    settings.argv = {build_with_libfuzzer(settings.libfuzzer, workspace, session)};
  }
  place.oracle = fuzz_oracle_script(settings, place.directory, folders_of(workspace.copy()));
}

} // namespace assay
