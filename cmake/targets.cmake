# What every target of the project has in common.

set(ASSAY_WARNINGS -Wall -Wextra)
if(ASSAY_WERROR)
  list(APPEND ASSAY_WARNINGS -Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports these falsely from inside the standard library's and LLVM's headers.
  list(APPEND ASSAY_WARNINGS -Wno-restrict -Wno-nonnull -Wno-maybe-uninitialized)
  # In a unity build it takes every source file for a header.
  list(APPEND ASSAY_WARNINGS -Wno-subobject-linkage)
else()
  # Clang reports that libstdc++ 12's std::stable_sort uses a function which it deprecates.
  list(APPEND ASSAY_WARNINGS -Wno-deprecated-declarations)
endif()
# Designated initialisers leave the other members at their defaults on purpose.
list(APPEND ASSAY_WARNINGS -Wno-missing-field-initializers)

add_library(assay_options INTERFACE)
target_compile_options(assay_options INTERFACE ${ASSAY_WARNINGS})
target_include_directories(assay_options INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
target_link_libraries(assay_options INTERFACE fmt::fmt llvm_support nlohmann_json::nlohmann_json
                                              Threads::Threads)
if(ASSAY_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(assay_options INTERFACE ${sanitizers})
  target_link_options(assay_options INTERFACE ${sanitizers})
endif()

# Few, since `./dev lint` cannot see that a file lacks the #include of one of these.
set(ASSAY_COMMON_HEADERS <algorithm> <filesystem> <functional> <map> <optional> <set> <string>
                         <vector> <nlohmann/json.hpp>)

# assay_library(NAME SOURCES file... [USES target...] [HIDES target...] [HEADERS_OF target])
#
# One folder's library. USES are dependencies that its headers show; HIDES are those they do not.
# It shares the precompiled headers of HEADERS_OF, by default those of assay_support.
function(assay_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADERS_OF" "SOURCES;USES;HIDES")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC assay_options ${arg_USES} PRIVATE ${arg_HIDES})
  if(NOT arg_HEADERS_OF)
    set(arg_HEADERS_OF assay_support)
  endif()
  if(NOT name STREQUAL arg_HEADERS_OF)
    target_precompile_headers(${name} REUSE_FROM ${arg_HEADERS_OF})
  endif()
endfunction()
