cmake_minimum_required(VERSION 3.20)
project(checkout CXX)

option(PLANT_DOUBLE_CHARGE "Charge again when a payment is retried after a time-out" ON)

add_library(checkout src/checkout.cpp)
target_include_directories(checkout PUBLIC src)
target_compile_features(checkout PUBLIC cxx_std_17)
if(PLANT_DOUBLE_CHARGE)
  target_compile_definitions(checkout PRIVATE PLANT_DOUBLE_CHARGE)
endif()

add_executable(checkout_adapter tests/adapter.cpp)
target_link_libraries(checkout_adapter PRIVATE checkout)

enable_testing()
find_package(GTest REQUIRED)
add_executable(checkout_test tests/checkout_test.cpp)
target_link_libraries(checkout_test PRIVATE checkout GTest::gtest_main)
add_test(NAME checkout COMMAND checkout_test)
