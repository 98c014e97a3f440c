assay_test(helper_tests SOURCES compiler_line_test.cpp compiler_shim_test.cpp
           USES assay_compiler_line)
add_dependencies(helper_tests assay_helper)
