assay_library(assay_incremental
  SOURCES cache.cpp code_versions.cpp compiler_answers.cpp fingerprints.cpp run_reuse.cpp
          verdict_reuse.cpp
  USES assay_engine assay_store
  HIDES assay_analysis assay_judgments assay_rewrite)
