assay_library(assay_suites
  SOURCES commands.cpp found_tests.cpp fuzz_oracle.cpp scenario_oracle.cpp suites.cpp trace_oracle.cpp
  USES assay_execution
  HIDES assay_scenario assay_trace)
