assay_library(assay_process
  SOURCES channel.cpp child.cpp command.cpp executor.cpp fork_server.cpp lookups.cpp
          process_tree.cpp program_version.cpp supervisor.cpp variables.cpp watch.cpp
  USES assay_support)
