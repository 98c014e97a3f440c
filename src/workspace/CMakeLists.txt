assay_library(assay_workspace
  SOURCES build_choice.cpp locked_project.cpp run_log.cpp scratch_folder.cpp workspace.cpp
  USES assay_discovery)
