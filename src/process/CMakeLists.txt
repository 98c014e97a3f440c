assay_library(assay_process
  SOURCES agent.cpp channel.cpp child.cpp command.cpp executor.cpp fork_server.cpp
          process_tree.cpp program_version.cpp watch.cpp
  USES assay_support)
