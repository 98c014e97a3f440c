assay_library(assay_fuzz
  SOURCES contract.cpp dictionary.cpp fuzzer.cpp generator.cpp ledger.cpp libfuzzer.cpp target.cpp
  USES assay_sandbox assay_regex)
