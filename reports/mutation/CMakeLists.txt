assay_library(assay_mutation_reports
  SOURCES agent.cpp code_quality.cpp compiler_lines.cpp diff.cpp finding_wording.cpp formats.cpp
          github.cpp html.cpp json.cpp json_quality.cpp junit.cpp lcov.cpp markdown.cpp
          markdown_quality.cpp markdown_text.cpp patch.cpp position.cpp quality_summary.cpp
          remarks.cpp review.cpp sarif.cpp sonar_coverage.cpp sonar_issues.cpp stryker.cpp
          terminal.cpp terminal_mutant.cpp terminal_quality.cpp test_guide.cpp trail.cpp
          verification.cpp witnesses.cpp wording.cpp xml.cpp
  USES assay_report_parts
  HIDES pugixml::pugixml)

# The page is one file, so its scripts share one scope. Each may use those before it as it loads.
set(scripts data.js elements.js highlight.js mutant.js plot.js overview.js tables.js lists.js
            tests.js source.js main.js)
list(TRANSFORM scripts PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/page/)
set(script ${CMAKE_CURRENT_BINARY_DIR}/report.js)
add_custom_command(OUTPUT ${script} DEPENDS ${scripts} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E cat ${scripts} > ${script})
assay_embed(assay_mutation_reports html_script ${script})
assay_embed(assay_mutation_reports html_page ${CMAKE_CURRENT_SOURCE_DIR}/page/page.html)
assay_embed(assay_mutation_reports html_style ${CMAKE_CURRENT_SOURCE_DIR}/page/style.css)
