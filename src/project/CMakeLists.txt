# Apart from the rest, since toml++ brings flags that the precompiled headers were not built with.
add_library(assay_config STATIC config.cpp)
target_link_libraries(assay_config PUBLIC assay_model assay_compiler_line
                                   PRIVATE tomlplusplus::tomlplusplus)

assay_library(assay_project
  SOURCES build_runner.cpp build_system.cpp cmake.cpp command_build.cpp compile_database.cpp
          ctest.cpp file_roles.cpp inventory.cpp meson.cpp project.cpp suites.cpp toolbox.cpp
          work_copy.cpp
  USES assay_config assay_process)

add_dependencies(assay_project assay_helper assay_intercept)
assay_embed(assay_project helper ${PROJECT_BINARY_DIR}/tools/assay_helper)
assay_embed(assay_project intercept ${PROJECT_BINARY_DIR}/tools/libassay_intercept.so)
foreach(file prelude.h protocol.h threads.h points.c fork_server.c)
  string(MAKE_C_IDENTIFIER ${file} name)
  assay_embed(assay_project ${name} ${PROJECT_SOURCE_DIR}/src/runtime/${file})
endforeach()
