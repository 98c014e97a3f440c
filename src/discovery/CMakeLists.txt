assay_library(assay_discovery
  SOURCES amendments.cpp cmake_readings.cpp description.cpp make_readings.cpp option_names.cpp
          readings.cpp
  USES assay_project
  HIDES assay_toml)
