constexpr int twice(int x) { return x + x; }         // expect: killed arithmetic
constexpr int bound(int x) { return x * 2; }         // expect: killed arithmetic, built
constexpr int checked(int x) { return x - 1; }       // expect: invalid arithmetic, built
static_assert(checked(3) == 2, "evaluated by the compiler");

struct Point {
  constexpr Point(int a) : x(a + 1) {} // expect: killed arithmetic, switched
  int x;
};
