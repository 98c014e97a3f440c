assay_library(assay_frameworks
  SOURCES automake.cpp boost_test.cpp bracketed.cpp case_log.cpp catch2.cpp check.cpp cmocka.cpp
          cpputest.cpp criterion.cpp doctest.cpp framework.cpp googletest.cpp junit.cpp python.cpp
          qt_test.cpp tap.cpp unity.cpp
  USES assay_support assay_regex
  HIDES pugixml::pugixml)
# Each file names its functions after the members of `Framework` that they fill.
set_target_properties(assay_frameworks PROPERTIES UNITY_BUILD OFF)
