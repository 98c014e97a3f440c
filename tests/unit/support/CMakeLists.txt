assay_test(support_tests SOURCES support_test.cpp USES assay_toml)
