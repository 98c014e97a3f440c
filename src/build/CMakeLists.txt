assay_library(assay_build
  SOURCES build_probe.cpp catalog_mutants.cpp copies.cpp failing_hooks.cpp mutant_build.cpp
          narrowing.cpp own_warnings.cpp patch_mutants.cpp planning.cpp shared_build.cpp
          side_build.cpp source_roles.cpp strict_units.cpp
  USES assay_defects assay_incremental)
