#include "project/build_system.h"

#include "support/error.h"
#include "support/glob.h"
#include "support/json.h"
#include "support/secrets.h"
#include "support/text.h"

namespace assay {

std::unique_ptr<BuildSystem> make_build_system(BuildKind kind, BuildContext context) {
  switch (kind) {
  case BuildKind::cmake:
    return make_cmake_build(context);
  case BuildKind::meson:
    return make_meson_build(context);
  case BuildKind::command:
    break;
  }
  return make_command_build(context);
}

std::string build_recipe(const Project& project, const Inventory& inventory, const Toolbox& tools) {
  const Config& config = project.config;
  Json recipe{tools.runtime_version(), project.build_kind(), config.cmake_args,
              config.meson_args,       config.preset,        config.build_command};
  recipe.push_back(environment_for(inventory));
  // CMake keeps the values that a preset once gave, even after they are taken out of it.
  for (const char* name : {"CMakePresets.json", "CMakeUserPresets.json"}) {
    recipe.push_back(try_read_file(project.root / name).value_or(""));
  }
  return pack(recipe);
}

bool promises_tests(std::string_view option) {
  const std::string name = to_lower(option);
  return contains(name, "test") &&
         !any_name_matches({"*latest*", "*disable*", "*skip*", "*without*", "no_*", "*_no_*"},
                           name);
}

void refuse_failed_build(const std::string& step, const ProcessResult& result,
                         const WorkCopy& copy) {
  const fs::path log = copy.folder().parent_path() / "build.log";
  write_file(log, mask_secrets(result.output));
  throw refusal("the project does not {}, without any mutant:\n{}"
                "The whole output is in {}.\n"
                "Fix the build, or give it what it needs under [build] in assay.toml.",
                step,
                quote_build_errors(replace_all(result.output, copy.source().string() + "/", "")),
                log.string());
}

} // namespace assay
