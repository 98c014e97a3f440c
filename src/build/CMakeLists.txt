assay_library(assay_build
  SOURCES catalog_mutants.cpp failing_hooks.cpp mutant_build.cpp planning.cpp shared_build.cpp
          side_build.cpp source_roles.cpp
  USES assay_defects assay_incremental)
