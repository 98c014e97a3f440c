assay_library(assay_engine
  SOURCES dispatch.cpp exposures.cpp fast_engine.cpp forecast.cpp matrix.cpp rebuild_engine.cpp switching.cpp
  USES assay_execution)
