assay_library(assay_analysis SOURCES score.cpp USES assay_model)
