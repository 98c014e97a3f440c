assay_test(analysis_tests
  SOURCES analysis_test.cpp estimate_test.cpp figures_test.cpp gates_test.cpp survivors_test.cpp
  USES assay_reports)
