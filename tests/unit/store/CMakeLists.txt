assay_test(store_tests SOURCES store_test.cpp USES assay_store)
