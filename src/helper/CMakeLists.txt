# Two small programs that assay carries inside itself and writes into `.assay/tools/`. They are
# apart from the main program because they start often, and LLVM takes long to load.
assay_library(assay_compiler_line SOURCES compiler_line.cpp records.cpp USES assay_regex assay_process)

add_executable(assay_helper main.cpp compiler_shim.cpp compiler_start.cpp rehearsal.cpp
                            runtime_link.cpp)
target_link_libraries(assay_helper PRIVATE assay_broker assay_compiler_line assay_fuzz)
target_precompile_headers(assay_helper REUSE_FROM assay_support)

add_library(assay_intercept SHARED intercept.c)
target_compile_options(assay_intercept PRIVATE -Wall -Wextra -Werror)
target_link_libraries(assay_intercept PRIVATE ${CMAKE_DL_LIBS})

set_target_properties(assay_helper assay_intercept PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/tools>
  LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/tools>)
