# Grading knows nothing of Clang.
assay_library(assay_grading
  SOURCES framework_macros.cpp grading.cpp inspector.cpp matchers.cpp memory.cpp tautology.cpp
          term.cpp
  USES assay_model)

if(NOT ASSAY_WITH_CLANG)
  return()
endif()

assay_library(assay_inspect
  SOURCES macro_log.cpp own_harness.cpp plain_tests.cpp provenance.cpp unit_inspector.cpp
          walk_assertions.cpp walk_calls.cpp walk_expressions.cpp walk_statements.cpp walker.cpp
  USES assay_grading assay_syntax
  HEADERS_OF assay_syntax)
