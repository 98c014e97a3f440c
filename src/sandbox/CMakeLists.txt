assay_library(assay_sandbox
  SOURCES landlock.cpp layers.cpp mirror.cpp overlay.cpp private_copy.cpp reads.cpp sandbox.cpp
  USES assay_process)
add_subdirectory(broker)
