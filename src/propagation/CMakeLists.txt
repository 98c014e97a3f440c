assay_library(assay_propagation
  SOURCES note_comparison.cpp shape.cpp watched_unit.cpp watcher.cpp
  USES assay_rewrite
  HIDES clang_libraries assay_regex
  HEADERS_OF assay_syntax)
