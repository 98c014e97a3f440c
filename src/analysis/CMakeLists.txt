assay_library(assay_analysis SOURCES baseline.cpp gates.cpp score.cpp survivors.cpp
              USES assay_model)
