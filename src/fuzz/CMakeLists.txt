assay_library(assay_fuzz
  SOURCES checkpoint.cpp contract.cpp dictionary.cpp fuzzer.cpp generator.cpp ledger.cpp
          libfuzzer.cpp program_files.cpp target.cpp
  USES assay_sandbox assay_regex)
