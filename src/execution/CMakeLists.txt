assay_library(assay_execution
  SOURCES baseline.cpp confirmation.cpp declared_tests.cpp early_probe.cpp file_links.cpp leader.cpp
          own_commands.cpp point_table.cpp printed_failures.cpp probe.cpp state_file.cpp test_listing.cpp
          test_outcome.cpp test_set.cpp timeouts.cpp trial.cpp worker.cpp
  USES assay_frameworks assay_workspace)
