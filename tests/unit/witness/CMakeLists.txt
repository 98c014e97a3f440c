assay_test(witness_tests
  SOURCES inputs_test.cpp search_test.cpp writing_test.cpp
  USES assay_witness)
