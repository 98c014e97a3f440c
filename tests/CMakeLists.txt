find_package(GTest REQUIRED)
include(GoogleTest)

# Tests spend their time in other programs, so they are compiled for the least compile time.
add_library(assay_test_options INTERFACE)
target_compile_options(assay_test_options INTERFACE -O0)
target_link_libraries(assay_test_options INTERFACE assay_options GTest::gmock)
target_compile_definitions(assay_test_options INTERFACE
  ASSAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ASSAY_BINARY_DIR="${PROJECT_BINARY_DIR}"
  LLVM_MAJOR="${llvm_major}")

add_library(assay_testing STATIC scratch.cpp)
target_link_libraries(assay_testing PUBLIC assay_test_options assay_process)
target_precompile_headers(assay_testing PRIVATE ${ASSAY_COMMON_HEADERS} <gmock/gmock.h>)

# assay_test(NAME SOURCES file... USES target... [EXCEPT filter])
#
# Each case is a test of CTest, except those that EXCEPT matches.
function(assay_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT" "SOURCES;USES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE assay_testing GTest::gtest_main ${arg_USES})
  target_precompile_headers(${name} REUSE_FROM assay_testing)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       TEST_FILTER "*-${arg_EXCEPT}" PROPERTIES TIMEOUT 900)
endfunction()

foreach(folder support model process fuzz helper project grading judgments frameworks store
               analysis execution engine reports witness scenario trace)
  add_subdirectory(unit/${folder})
endforeach()
add_subdirectory(parsers)
if(NOT ASSAY_WITH_CLANG)
  return()
endif()

# The build without Clang is the one that assay scores, inside a sandbox, and those do not nest.
add_subdirectory(unit/sandbox)

assay_test(unit_tests
  SOURCES unit/changed_tests_test.cpp unit/cluster_test.cpp unit/defects_test.cpp
          unit/equivalence_test.cpp unit/failing_hooks_test.cpp unit/findings_test.cpp
          unit/rewrite/conditionals_test.cpp unit/rewrite/filters_test.cpp unit/rewrite/operators_test.cpp
          unit/rewrite/outline_test.cpp unit/rewrite/property_test.cpp unit/rewrite/snippet.cpp
  USES clang_libraries assay_workflows assay_reports)

assay_test(e2e_tests
  SOURCES e2e/bad_input_test.cpp e2e/builds_test.cpp e2e/c_frameworks_test.cpp
          e2e/cases_test.cpp e2e/catalog_test.cpp
          e2e/chance_test.cpp e2e/commands_test.cpp e2e/coverage_test.cpp e2e/examples.cpp
          e2e/faults_test.cpp e2e/first_run_test.cpp e2e/fixtures_test.cpp e2e/frameworks_test.cpp
          e2e/fuzz_test.cpp
          e2e/guards_test.cpp e2e/incremental_test.cpp e2e/inspect_test.cpp e2e/install_test.cpp
          e2e/judgments_test.cpp e2e/manual_test.cpp e2e/outputs_test.cpp e2e/parts_test.cpp
          e2e/refusal_test.cpp e2e/released_test.cpp e2e/review_test.cpp e2e/safety_test.cpp
          e2e/scenario_test.cpp e2e/shortcuts_test.cpp e2e/slurm_test.cpp e2e/strength_test.cpp
          e2e/survivors_test.cpp e2e/targets_test.cpp e2e/trace_test.cpp e2e/witness_test.cpp
  USES assay_regex assay_toml
  EXCEPT "RetirementExample*:ParserExample*:CheckoutExample*")
# See e2e/examples.h. These are the longest tests, so they start first.
foreach(name RetirementExample ParserExample CheckoutExample)
  add_test(NAME ${name} COMMAND e2e_tests --gtest_filter=${name}*)
  set_tests_properties(${name} PROPERTIES TIMEOUT 1800 COST 100)
endforeach()
add_executable(without e2e/without.c)
target_compile_definitions(e2e_tests PRIVATE WITHOUT="$<TARGET_FILE:without>")
add_dependencies(e2e_tests assay without)

# These need `npm ci`, Chromium, genhtml, cmark-gfm and Graphviz, which `./dev test` sees to.
foreach(name ci formats html scenario trace)
  add_test(NAME Consumers.${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/consumers/${name}.test.js)
  set_tests_properties(Consumers.${name} PROPERTIES ENVIRONMENT ASSAY=$<TARGET_FILE:assay>
                                                    TIMEOUT 900)
endforeach()
