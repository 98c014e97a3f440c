assay_library(assay_model
  SOURCES inspection.cpp mutant.cpp outline.cpp parse_result.cpp ratio.cpp result.cpp span.cpp
          verdict.cpp
  USES assay_support)
