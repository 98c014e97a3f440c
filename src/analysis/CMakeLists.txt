assay_library(assay_analysis
  SOURCES earlier_result.cpp estimate.cpp fidelity.cpp findings.cpp gates.cpp ranking.cpp score.cpp
          suite_comparison.cpp survivors.cpp test_worth.cpp
  USES assay_model)
