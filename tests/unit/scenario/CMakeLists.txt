assay_test(scenario_tests
  SOURCES attempt_test.cpp covering_test.cpp findings_test.cpp language_test.cpp pict_test.cpp
  USES assay_scenario)
