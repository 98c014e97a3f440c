assay_test(analysis_tests SOURCES analysis_test.cpp USES assay_reports)
