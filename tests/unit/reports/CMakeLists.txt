assay_test(reports_tests
  SOURCES diff_test.cpp formats_test.cpp fuzzing_test.cpp limits_test.cpp samples.cpp
          text_test.cpp witnesses_test.cpp
  USES assay_reports)
