assay_test(judgments_tests SOURCES judgments_test.cpp USES assay_judgments)
