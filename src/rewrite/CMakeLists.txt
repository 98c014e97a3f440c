assay_library(assay_rewrite
  SOURCES branch_check.cpp code_walker.cpp compile_time.cpp compiler_emulation.cpp conditionals.cpp
          coverage_hooks.cpp declarations.cpp findings.cpp frontend.cpp guard.cpp instrument.cpp
          macro_watcher.cpp mull_comments.cpp mutant_ids.cpp noise.cpp outline.cpp parse.cpp
          parser_flags.cpp pattern_edit.cpp pattern_matcher.cpp plan_assembly.cpp planner.cpp
          recorder.cpp scope.cpp site_visitor.cpp statement_copy.cpp suppression.cpp tokens.cpp
          unit_cache.cpp
  USES assay_model
  HIDES assay_inspect assay_mutators assay_compiler_line
  HEADERS_OF assay_syntax)
set_source_files_properties(parser_flags.cpp PROPERTIES
  COMPILE_DEFINITIONS CLANG_RESOURCE_DIR="${CLANG_RESOURCE_DIR}" SKIP_PRECOMPILE_HEADERS ON)
