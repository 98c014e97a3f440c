assay_test(project_tests SOURCES project_test.cpp USES assay_project)
