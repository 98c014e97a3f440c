assay_library(assay_fuzz
  SOURCES contract.cpp dictionary.cpp fuzzer.cpp generator.cpp ledger.cpp libfuzzer.cpp regex.cpp
          target.cpp
  USES assay_process
  HIDES ${PCRE2_LIBRARY})
target_include_directories(assay_fuzz SYSTEM PRIVATE ${PCRE2_INCLUDE_DIR})
