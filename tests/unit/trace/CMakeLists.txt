assay_test(trace_tests SOURCES learning_test.cpp reading_test.cpp USES assay_trace)
