# What the reports on every kind of result share.
assay_library(assay_report_parts SOURCES figures.cpp markup.cpp table.cpp USES assay_analysis)
assay_embed(assay_report_parts html_colours ${CMAKE_CURRENT_SOURCE_DIR}/colours.css)
assay_embed(assay_report_parts static_frame ${CMAKE_CURRENT_SOURCE_DIR}/static.html)
assay_embed(assay_report_parts static_style ${CMAKE_CURRENT_SOURCE_DIR}/static.css)

foreach(kind mutation scenario trace fuzz)
  add_subdirectory(${kind})
endforeach()
add_library(assay_reports INTERFACE)
target_link_libraries(assay_reports INTERFACE assay_mutation_reports assay_scenario_reports
                                              assay_trace_reports assay_fuzz_reports)
