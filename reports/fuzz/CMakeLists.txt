assay_library(assay_fuzz_reports
  SOURCES fuzzing.cpp
  USES assay_report_parts
  HIDES assay_fuzz)
