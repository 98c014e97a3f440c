assay_library(assay_engine
  SOURCES dispatch.cpp exposures.cpp failure_signs.cpp fast_engine.cpp forecast.cpp joint_runs.cpp
          matrix.cpp rebuild_engine.cpp shared_starts.cpp switching.cpp
  USES assay_execution)
