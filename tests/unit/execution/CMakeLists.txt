assay_test(execution_tests
  SOURCES baseline_test.cpp declared_tests_test.cpp outcome_test.cpp points_test.cpp
          timeouts_test.cpp trial_test.cpp
  USES assay_suites)
add_dependencies(execution_tests assay_helper)
