# For find_package(assay): the program as assay::assay, and a function. docs/install.md describes it.
include(${CMAKE_CURRENT_LIST_DIR}/assay-targets.cmake)

# assay_add_mutation_target(NAME [DIRECTORY folder] [MIN_SCORE percent] [HTML file] [ARGS arg...])
function(assay_add_mutation_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DIRECTORY;MIN_SCORE;HTML" "ARGS")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "assay_add_mutation_target cannot use '${arg_UNPARSED_ARGUMENTS}"
                        "${arg_KEYWORDS_MISSING_VALUES}'. After the name come DIRECTORY, "
                        "MIN_SCORE, HTML and ARGS, each with a value.")
  endif()
  if(NOT DEFINED arg_DIRECTORY)
    set(arg_DIRECTORY "${PROJECT_SOURCE_DIR}")
  endif()
  get_filename_component(project "${arg_DIRECTORY}" ABSOLUTE)

  # assay configures a copy of the project, which must find the same compilers and packages. The
  # copy's build is no part of this one, and so gets none of make's variables.
  string(REPLACE ";" ":" prefixes "${CMAKE_PREFIX_PATH}:$ENV{CMAKE_PREFIX_PATH}")
  set(assay "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MFLAGS --unset=MAKELEVEL
            "assay_DIR=${CMAKE_CURRENT_FUNCTION_LIST_DIR}" "CMAKE_PREFIX_PATH=${prefixes}")
  if(CMAKE_C_COMPILER)
    list(APPEND assay "CC=${CMAKE_C_COMPILER}${CMAKE_C_COMPILER_ARG1}")
  endif()
  if(CMAKE_CXX_COMPILER)
    list(APPEND assay "CXX=${CMAKE_CXX_COMPILER}${CMAKE_CXX_COMPILER_ARG1}")
  endif()
  list(APPEND assay $<TARGET_FILE:assay::assay> -C "${project}")

  # The gate goes on the last command, so that a low score still leaves its page.
  set(commands COMMAND ${assay} run ${arg_ARGS})
  if(DEFINED arg_HTML)
    get_filename_component(page "${arg_HTML}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    list(APPEND commands COMMAND ${assay} report --format html -o "${page}")
  endif()
  if(DEFINED arg_MIN_SCORE)
    list(APPEND commands --min-score ${arg_MIN_SCORE})
  endif()
  add_custom_target(${name} ${commands} COMMENT "Scoring the tests with assay"
                    USES_TERMINAL VERBATIM)
endfunction()
