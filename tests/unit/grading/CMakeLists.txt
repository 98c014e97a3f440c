assay_test(grading_tests
  SOURCES frameworks_test.cpp grading_test.cpp inspector_test.cpp memory_test.cpp term_test.cpp
  USES assay_grading)
