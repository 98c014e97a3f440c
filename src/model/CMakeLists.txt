assay_library(assay_model SOURCES mutant.cpp verdict.cpp USES assay_support)
