assay_library(assay_scenario_reports
  SOURCES delimited.cpp html.cpp plan.cpp run.cpp
  USES assay_report_parts assay_scenario
  HIDES assay_witness)
assay_embed(assay_scenario_reports scenario_table ${CMAKE_CURRENT_SOURCE_DIR}/table.h.in)
