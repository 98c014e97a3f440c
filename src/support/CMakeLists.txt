assay_library(assay_support
  SOURCES base64.cpp console.cpp disk_space.cpp elf.cpp environment.cpp error.cpp file_lock.cpp
          files.cpp glob.cpp hash.cpp interrupt.cpp json.cpp json_lines.cpp json_node.cpp
          keyboard.cpp line_index.cpp named_text.cpp output_file.cpp own_paths.cpp packed_list.cpp parallel.cpp
          placeholder.cpp progress.cpp secrets.cpp stopwatch.cpp text.cpp user_files.cpp
          version.cpp)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS ASSAY_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)
target_include_directories(assay_support SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_precompile_headers(assay_support PRIVATE ${ASSAY_COMMON_HEADERS})

# Apart from the rest, since toml++ brings flags that the precompiled headers were not built with.
add_library(assay_toml STATIC toml_table.cpp)
target_link_libraries(assay_toml PUBLIC assay_support PRIVATE tomlplusplus::tomlplusplus)

# Apart too, so that the helper, which starts once for each compile, does not load PCRE2.
assay_library(assay_regex SOURCES regex.cpp USES assay_support HIDES ${PCRE2_LIBRARY})
target_include_directories(assay_regex SYSTEM PRIVATE ${PCRE2_INCLUDE_DIR})
