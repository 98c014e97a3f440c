cmake_minimum_required(VERSION 3.16)
project(labelled C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(GTest REQUIRED)
find_package(Catch2 2 REQUIRED)
find_package(doctest REQUIRED)

add_library(shop src/shop.cpp src/ring.c)
target_include_directories(shop PUBLIC src)

add_executable(google_test tests/google_test.cpp tests/shared_checks.cpp)
target_link_libraries(google_test PRIVATE shop GTest::gmock GTest::gtest_main)

add_executable(catch_test tests/catch_test.cpp tests/catch_main.cpp)
target_link_libraries(catch_test PRIVATE shop Catch2::Catch2)

add_executable(doctest_test tests/doctest_test.cpp)
target_link_libraries(doctest_test PRIVATE shop doctest::doctest)

add_executable(plain_test tests/plain_test.c)
target_link_libraries(plain_test PRIVATE shop)
target_compile_options(plain_test PRIVATE -UNDEBUG)

enable_testing()
foreach(name google_test catch_test doctest_test plain_test)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
