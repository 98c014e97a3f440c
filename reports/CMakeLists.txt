assay_library(assay_reports
  SOURCES agent.cpp compiler_lines.cpp delimited.cpp diff.cpp fuzzing.cpp github.cpp html.cpp
          json.cpp json_tests.cpp junit.cpp lcov.cpp markdown.cpp markdown_tests.cpp
          markdown_text.cpp markup.cpp patch.cpp position.cpp remarks.cpp review.cpp sarif.cpp
          scenario_html.cpp scenario_plan.cpp scenario_run.cpp stryker.cpp table.cpp terminal.cpp
          terminal_mutant.cpp terminal_tests.cpp test_summary.cpp trace_drawing.cpp
          trace_html.cpp traces.cpp verification.cpp witnesses.cpp wording.cpp
  USES assay_analysis assay_scenario assay_trace
  HIDES assay_fuzz assay_witness pugixml::pugixml)

# The page is one file, so its scripts share one scope. Each may use those before it as it loads.
set(scripts data.js elements.js highlight.js mutant.js plot.js overview.js tables.js tests.js
            source.js main.js)
list(TRANSFORM scripts PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/html/)
set(script ${CMAKE_CURRENT_BINARY_DIR}/report.js)
add_custom_command(OUTPUT ${script} DEPENDS ${scripts} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E cat ${scripts} > ${script})
assay_embed(assay_reports html_script ${script})
assay_embed(assay_reports html_page ${CMAKE_CURRENT_SOURCE_DIR}/html/page.html)
assay_embed(assay_reports html_style ${CMAKE_CURRENT_SOURCE_DIR}/html/style.css)
assay_embed(assay_reports html_colours ${CMAKE_CURRENT_SOURCE_DIR}/html/colours.css)
assay_embed(assay_reports static_frame ${CMAKE_CURRENT_SOURCE_DIR}/html/static.html)
assay_embed(assay_reports static_style ${CMAKE_CURRENT_SOURCE_DIR}/html/static.css)
assay_embed(assay_reports scenario_table ${CMAKE_CURRENT_SOURCE_DIR}/scenario_table.h.in)
