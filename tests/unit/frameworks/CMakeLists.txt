assay_test(frameworks_tests SOURCES frameworks_test.cpp readers_test.cpp USES assay_frameworks)
