find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(pugixml REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)
find_library(SECCOMP_LIBRARY seccomp REQUIRED)
find_package(PNG REQUIRED)
find_library(TURBOJPEG_LIBRARY turbojpeg REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)

# LLVM is found through llvm-config: its CMake package insists on tools that assay does not use.
find_program(LLVM_CONFIG NAMES llvm-config-19 llvm-config-22 llvm-config-21 llvm-config-20
                               llvm-config REQUIRED)
foreach(fact version includedir libdir)
  execute_process(COMMAND ${LLVM_CONFIG} --${fact} OUTPUT_VARIABLE llvm_${fact}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
string(REGEX MATCH "^[0-9]+" llvm_major "${llvm_version}")
if(llvm_major LESS 19)
  message(FATAL_ERROR "assay needs LLVM 19 or newer, and ${LLVM_CONFIG} is ${llvm_version}. "
                      "Install llvm-19-dev, libclang-19-dev and libclang-cpp19-dev.")
endif()
find_library(LLVM_LIBRARY LLVM PATHS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
find_library(CLANG_CPP_LIBRARY clang-cpp PATHS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
set(CLANG_RESOURCE_DIR "${llvm_libdir}/clang/${llvm_major}")

# For plumbing. It is linked statically, since the helper starts often and LLVM takes long to load.
find_library(LLVM_SUPPORT_LIBRARY LLVMSupport PATHS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
find_library(LLVM_DEMANGLE_LIBRARY LLVMDemangle PATHS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
add_library(llvm_support INTERFACE)
target_include_directories(llvm_support SYSTEM INTERFACE ${llvm_includedir})
target_link_libraries(llvm_support INTERFACE ${LLVM_SUPPORT_LIBRARY} ${LLVM_DEMANGLE_LIBRARY})
target_link_options(llvm_support INTERFACE -Wl,--gc-sections)

add_library(clang_libraries INTERFACE)
target_include_directories(clang_libraries SYSTEM INTERFACE ${llvm_includedir})
target_link_libraries(clang_libraries INTERFACE ${CLANG_CPP_LIBRARY} ${LLVM_LIBRARY})
