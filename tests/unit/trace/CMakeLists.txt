assay_test(trace_tests
  SOURCES conversation_test.cpp learning_test.cpp numbers_test.cpp reading_test.cpp
  USES assay_trace)
