assay_library(assay_incremental
  SOURCES cache.cpp code_versions.cpp fingerprints.cpp proof_reuse.cpp run_reuse.cpp
          verdict_reuse.cpp
  USES assay_engine assay_store
  HIDES assay_analysis assay_judgments assay_rewrite)
