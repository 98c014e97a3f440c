assay_test(process_tests SOURCES process_test.cpp USES assay_process)
add_dependencies(process_tests assay_helper)
