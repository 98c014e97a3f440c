assay_test(model_tests SOURCES model_test.cpp USES assay_model)
