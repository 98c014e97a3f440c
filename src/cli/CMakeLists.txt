add_executable(assay
  catalog.cpp catalog_add.cpp catalog_check.cpp catalog_list.cpp catalog_mine.cpp command.cpp
  command_line.cpp compare.cpp complete.cpp coverage.cpp doctor.cpp fuzz.cpp init.cpp inspect.cpp
  invocation.cpp judge.cpp list.cpp main.cpp manual.cpp merge.cpp output_files.cpp registry.cpp
  report.cpp review_flags.cpp run.cpp scenario_flags.cpp scenario_plan.cpp scenario_run.cpp show.cpp
  split_flags.cpp trace.cpp trace_judge.cpp triage.cpp verify.cpp witness.cpp work.cpp)
# LLVM's shared library comes first, so that nothing is taken a second time from `llvm_support`.
target_link_libraries(assay PRIVATE clang_libraries assay_workflows assay_reports CLI11::CLI11)
target_precompile_headers(assay REUSE_FROM assay_support)
set_target_properties(assay PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>
                                       INSTALL_RPATH_USE_LINK_PATH ON)
assay_embed(assay config_template ${CMAKE_CURRENT_SOURCE_DIR}/config_template.toml)
assay_embed(assay man_page ${CMAKE_CURRENT_SOURCE_DIR}/assay.1.in)
add_custom_command(TARGET assay POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
                   COMMAND assay manual > assay.1 COMMAND gzip -9nf assay.1)
