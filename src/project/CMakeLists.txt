assay_library(assay_project
  SOURCES build_failure.cpp build_record.cpp build_runner.cpp build_system.cpp changes.cpp cmake.cpp
          cmake_cache.cpp cmake_presets.cpp repository.cpp test_target.cpp
          command_build.cpp compile_database.cpp config.cpp ctest.cpp emulator.cpp file_roles.cpp git.cpp
          inventory.cpp link_record.cpp meson.cpp meson_tests.cpp patch.cpp project.cpp
          state_migration.cpp toolbox.cpp work_copy.cpp
  USES assay_model assay_compiler_line assay_sandbox
  HIDES assay_toml)

add_dependencies(assay_project assay_helper assay_intercept)
assay_embed(assay_project helper ${PROJECT_BINARY_DIR}/tools/assay_helper)
assay_embed(assay_project intercept ${PROJECT_BINARY_DIR}/tools/libassay_intercept.so)
foreach(file prelude.h protocol.h kernel.h memory_map.h server.h stops.h cycles.h points.c fork_server.c
             notes.h notes.c bare_metal.c cases/choice.h cases/check.c cases/cmocka.c cases/unity.c
             python/assay_cases.py python/assay_pytest.py python/assay_unittest.py)
  string(MAKE_C_IDENTIFIER ${file} name)
  assay_embed(assay_project ${name} ${PROJECT_SOURCE_DIR}/src/runtime/${file})
endforeach()
