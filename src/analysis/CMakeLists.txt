assay_library(assay_analysis
  SOURCES baseline.cpp estimate.cpp fidelity.cpp gates.cpp score.cpp suites.cpp survivors.cpp
          test_worth.cpp
  USES assay_model)
