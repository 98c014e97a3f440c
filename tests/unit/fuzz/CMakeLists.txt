assay_test(fuzz_tests
  SOURCES checkpoint_test.cpp contract_test.cpp dictionary_test.cpp fuzzer_test.cpp
          generator_test.cpp ledger_test.cpp target_test.cpp
  USES assay_fuzz)
add_dependencies(fuzz_tests assay_helper)
