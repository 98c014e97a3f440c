# Writes a project into the current folder, with one C function of `count` parts and a test of each
# part. `shape` is chain, switch or ladder.

function part(number) {
  if (shape == "chain") return sprintf("    || x == %d", 3 * number)
  if (shape == "switch") return sprintf("  case %d: y = x + %d; break;", 3 * number, number)
  return sprintf("  else if (x == %d) y = x + %d;", 3 * number, number)
}

BEGIN {
  print "cmake_minimum_required(VERSION 3.20)\nproject(generated C)\nenable_testing()" >"CMakeLists.txt"
  print "add_executable(unit src/code.c tests/test.c)\nadd_test(unit unit)" >"CMakeLists.txt"
  print "target_compile_options(unit PRIVATE -O2)" >"CMakeLists.txt"
  print "int f(int x) {\n  int y = 0;" >"src/code.c"
  print (shape == "chain" ? "  y = x < 0" : shape == "switch" ? "  switch (x) {" : "  if (x < 0) y = 1;") >"src/code.c"
  for (number = 1; number <= count; ++number) {
    print part(number) >"src/code.c"
  }
  print (shape == "chain" ? "  ;" : shape == "switch" ? "  }" : "") "\n  return y;\n}" >"src/code.c"
  printf "int f(int);\nint main(void) {\n  for (int n = 1; n <= %d; ++n)\n", count >"tests/test.c"
  printf "    if (f(3 * n) != %s || f(3 * n + 1) != 0) return 1;\n}\n", (shape == "chain" ? "1" : "4 * n") >"tests/test.c"
}
