assay_library(assay_trace_reports
  SOURCES drawing.cpp html.cpp traces.cpp
  USES assay_report_parts assay_trace)
