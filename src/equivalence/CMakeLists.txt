assay_library(assay_judgments SOURCES judgments.cpp USES assay_project HIDES assay_toml)

if(NOT ASSAY_WITH_CLANG)
  return()
endif()

assay_library(assay_prover
  SOURCES callers.cpp code_hash.cpp lockstep.cpp observable.cpp prover.cpp specialiser.cpp terms.cpp
          undefined.cpp unit_module.cpp
  USES assay_rewrite
  HIDES clang_libraries ${Z3_LIBRARY}
  HEADERS_OF assay_syntax)
assay_embed(assay_prover proof_prelude ${CMAKE_CURRENT_SOURCE_DIR}/proof_prelude.h)
