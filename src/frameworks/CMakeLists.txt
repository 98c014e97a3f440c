assay_library(assay_frameworks
  SOURCES automake.cpp boost_test.cpp bracketed.cpp catch2.cpp doctest.cpp framework.cpp
          googletest.cpp junit.cpp tap.cpp unity.cpp
  USES assay_support
  HIDES pugixml::pugixml)
# Each file names its functions after the members of `Framework` that they fill.
set_target_properties(assay_frameworks PROPERTIES UNITY_BUILD OFF)
