add_executable(forking_shell forking_shell.c $<TARGET_OBJECTS:assay_runtime_check>)
target_link_options(forking_shell PRIVATE -Wl,--wrap=main)
# It has a runtime already, so the assay that scores these tests must not add its own.
set_target_properties(forking_shell PROPERTIES C_LINKER_LAUNCHER "env;-u;ASSAY_INSTRUMENT")

assay_test(process_tests SOURCES child_test.cpp executor_test.cpp watch_test.cpp USES assay_process)
target_compile_definitions(process_tests PRIVATE FORKING_SHELL="$<TARGET_FILE:forking_shell>")
add_dependencies(process_tests assay_helper forking_shell)
