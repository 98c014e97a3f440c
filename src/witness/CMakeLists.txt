# The search and the writing of tests know nothing of Clang.
assay_library(assay_witness
  SOURCES api.cpp batch.cpp c_literals.cpp cases.cpp datum.cpp dialect.cpp harness_source.cpp
          literals.cpp routes.cpp script.cpp script_maker.cpp search.cpp sweep.cpp target_mutant.cpp
          test_file.cpp test_name.cpp test_writer.cpp values.cpp
  USES assay_fuzz assay_model
  HIDES assay_compiler_line)
assay_embed(assay_witness plain_c_head ${CMAKE_CURRENT_SOURCE_DIR}/harness/plain_c.inc)

if(NOT ASSAY_WITH_CLANG)
  return()
endif()

assay_library(assay_scanner
  SOURCES function_facts.cpp scanner.cpp type_reader.cpp
  USES assay_rewrite assay_witness
  HIDES assay_compiler_line clang_libraries
  HEADERS_OF assay_syntax)

# The harness ships as source, and the user's own compiler builds it. It is compiled here only to
# hold it to the project's warnings.
add_library(assay_harness_check OBJECT harness/call.cpp harness/driver.cpp harness/surroundings.cpp)
target_compile_options(assay_harness_check PRIVATE ${ASSAY_WARNINGS})
target_include_directories(assay_harness_check PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_target_properties(assay_harness_check PROPERTIES CXX_STANDARD 14 CXX_EXTENSIONS ON)
foreach(file call.cpp call.h driver.cpp endings.h surroundings.cpp surroundings.h)
  string(MAKE_C_IDENTIFIER harness_${file} name)
  assay_embed(assay_scanner ${name} ${CMAKE_CURRENT_SOURCE_DIR}/harness/${file})
endforeach()
