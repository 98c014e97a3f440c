assay_library(assay_frameworks
  SOURCES automake.cpp boost_test.cpp bracketed.cpp catch2.cpp doctest.cpp framework.cpp
          googletest.cpp junit.cpp tap.cpp unity.cpp
  USES assay_support
  HIDES pugixml::pugixml)
