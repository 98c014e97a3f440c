#include "project/build_system.h"

#include "support/json.h"

namespace assay {

std::unique_ptr<BuildSystem> make_build_system(BuildContext context) {
  if (context.settings.system == BuildKind::cmake) {
    return make_cmake_build(std::move(context));
  }
  return context.settings.system == BuildKind::meson ? make_meson_build(std::move(context))
                                                     : make_command_build(std::move(context));
}

std::string build_recipe(const Project& project, const Inventory& inventory, const Toolbox& tools) {
  Json recipe{tools.runtime_version(), project.config.build, project.config.asks_build_for_tests()};
  recipe.push_back(environment_for(inventory));
  // CMake keeps the values that a preset once gave, even after they are taken out of it.
  for (const char* name : {"CMakePresets.json", "CMakeUserPresets.json"}) {
    recipe.push_back(try_read_file(project.root / project.config.build.folder / name).value_or(""));
  }
  return pack(recipe);
}

} // namespace assay
