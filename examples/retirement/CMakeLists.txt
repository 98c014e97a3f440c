cmake_minimum_required(VERSION 3.20)
project(retirement CXX)

add_library(retirement src/retirement.cpp)
target_include_directories(retirement PUBLIC src)
target_compile_features(retirement PUBLIC cxx_std_17)

enable_testing()
find_package(GTest REQUIRED)
foreach(suite weak generated thorough)
  add_executable(${suite}_test tests/${suite}_test.cpp)
  target_link_libraries(${suite}_test PRIVATE retirement GTest::gtest_main)
  add_test(NAME ${suite} COMMAND ${suite}_test)
endforeach()
