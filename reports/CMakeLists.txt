assay_library(assay_reports
  SOURCES compiler_lines.cpp diff.cpp github.cpp html.cpp json.cpp junit.cpp lcov.cpp markdown.cpp
          patch.cpp position.cpp remarks.cpp review.cpp sarif.cpp stryker.cpp terminal.cpp
          terminal_mutant.cpp verification.cpp wording.cpp
  USES assay_analysis
  HIDES pugixml::pugixml)

# The page is one file, so its scripts share one scope. Each may use those before it as it loads.
set(scripts data.js elements.js highlight.js mutant.js plot.js overview.js tables.js source.js
            main.js)
list(TRANSFORM scripts PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/html/)
set(script ${CMAKE_CURRENT_BINARY_DIR}/report.js)
add_custom_command(OUTPUT ${script} DEPENDS ${scripts} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E cat ${scripts} > ${script})
assay_embed(assay_reports html_script ${script})
assay_embed(assay_reports html_page ${CMAKE_CURRENT_SOURCE_DIR}/html/page.html)
assay_embed(assay_reports html_style ${CMAKE_CURRENT_SOURCE_DIR}/html/style.css)
