assay_library(assay_workspace
  SOURCES locked_project.cpp run_log.cpp scratch_folder.cpp workspace.cpp
  USES assay_project)
