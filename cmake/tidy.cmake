# The `tidy` target runs clang-tidy on every file that is compiled. A file is checked again only
# when its object file has changed, which covers its headers too.

function(collect_targets folder result)
  get_directory_property(found DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child ${children})
    collect_targets(${child} inner)
    list(APPEND found ${inner})
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

find_program(CLANG_TIDY NAMES clang-tidy-${llvm_major})
if(NOT CLANG_TIDY)
  set(CLANG_TIDY clang-tidy-${llvm_major})
endif()

collect_targets(${PROJECT_SOURCE_DIR} targets)
foreach(target ${targets})
  get_target_property(sources ${target} SOURCES)
  get_target_property(source_dir ${target} SOURCE_DIR)
  get_target_property(binary_dir ${target} BINARY_DIR)
  list(FILTER sources INCLUDE REGEX "^[^/].*\\.(c|cpp)$") # Generated files have absolute paths.
  foreach(source ${sources})
    set(object ${binary_dir}/CMakeFiles/${target}.dir/${source}.o)
    add_custom_command(OUTPUT ${object}.tidy
      COMMAND ${CLANG_TIDY} --quiet -p ${PROJECT_BINARY_DIR} ${source_dir}/${source}
      COMMAND ${CMAKE_COMMAND} -E touch ${object}.tidy
      DEPENDS ${object} ${PROJECT_SOURCE_DIR}/.clang-tidy
      COMMENT "Checking ${source}" VERBATIM)
    list(APPEND stamps ${object}.tidy)
  endforeach()
endforeach()
add_custom_target(tidy DEPENDS ${stamps})
