add_executable(system_calls system_calls.c)
target_link_options(system_calls PRIVATE -static)

assay_test(sandbox_tests
  SOURCES confinement_test.cpp detection_test.cpp mirror_test.cpp view_test.cpp
  USES assay_sandbox)
target_compile_definitions(sandbox_tests PRIVATE SYSTEM_CALLS="$<TARGET_FILE:system_calls>")
add_dependencies(sandbox_tests assay_helper system_calls)
