add_library(assay_parsers STATIC parsers.cpp)
target_link_libraries(assay_parsers
  PUBLIC assay_test_options assay_frameworks assay_fuzz assay_judgments assay_scenario assay_trace)

assay_test(parser_tests SOURCES parsers_test.cpp USES assay_parsers)

# Always compiled, so that it stays sound; linked only by `./dev fuzz`.
add_library(assay_fuzzer_entry OBJECT fuzzer.cpp)
target_link_libraries(assay_fuzzer_entry PUBLIC assay_parsers)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(parser_fuzzer)
  target_link_libraries(parser_fuzzer PRIVATE assay_fuzzer_entry)
  target_link_options(parser_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
