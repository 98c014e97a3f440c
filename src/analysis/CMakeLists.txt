assay_library(assay_analysis SOURCES gates.cpp score.cpp survivors.cpp USES assay_model)
