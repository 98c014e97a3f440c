cmake_minimum_required(VERSION 3.20)
project(parser CXX)

add_library(duration src/duration.cpp)
target_include_directories(duration PUBLIC src)
target_compile_features(duration PUBLIC cxx_std_17)

add_executable(seconds tests/seconds.cpp)
target_link_libraries(seconds PRIVATE duration)

# `assay fuzz --libfuzzer` builds this by itself. The target is for editors and linters.
add_library(duration_fuzzer OBJECT EXCLUDE_FROM_ALL tests/duration_fuzzer.cpp)
target_link_libraries(duration_fuzzer PRIVATE duration)

enable_testing()
find_package(GTest REQUIRED)
add_executable(duration_test tests/duration_test.cpp)
target_link_libraries(duration_test PRIVATE duration GTest::gtest_main)
add_test(NAME duration COMMAND duration_test)
