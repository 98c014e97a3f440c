assay_library(assay_build
  SOURCES failing_hooks.cpp catalog_mutants.cpp mutant_build.cpp planning.cpp shared_build.cpp
          side_build.cpp source_roles.cpp
  USES assay_defects assay_incremental)
