# Writes a project into the current folder: `count` functions of ten mutants each, and a GoogleTest
# case for each, `together` to a file and a program. A quarter of the cases check nothing.

function declare(part) {
  printf "add_executable(%s src/%s.cpp tests/%s_test.cpp)\n", part, part, part >"CMakeLists.txt"
  printf "target_link_libraries(%s gtest_main gtest)\nadd_test(%s %s)\n", part, part, part >"CMakeLists.txt"
  print "#include <gtest/gtest.h>" >("tests/" part "_test.cpp")
}

function add(part, number,    call) {
  printf "int f%d(int a, int b) {\n  if (a < b) return a + b;\n  return a * b - a;\n}\n", number >("src/" part ".cpp")
  call = sprintf("f%d(2, 3) + f%d(4, 3)", number, number)
  printf "int f%d(int, int);\nTEST(Group%d, Case%d) { %s; }\n", number, number / 25, number,
         (number % 4 == 0 ? call : "EXPECT_TRUE(" call " == 13)") >("tests/" part "_test.cpp")
}

BEGIN {
  print "cmake_minimum_required(VERSION 3.20)\nproject(generated CXX)\nenable_testing()" >"CMakeLists.txt"
  for (number = 0; number < count; ++number) {
    if (number % together == 0) {
      declare(part = "part" number / together)
    }
    add(part, number)
  }
}
