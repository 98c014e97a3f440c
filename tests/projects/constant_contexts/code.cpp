template <int N> struct Box { static int size() { return N; } };
enum Colour { red = 1, green = red + 1 }; // expect: none
struct Flags { unsigned low : 1 + 2; };   // expect: none
static_assert(2 + 2 == 4, "arithmetic");  // expect: none
static const int offset = 7;              // expect: killed literal, switched

int sizes() noexcept(1 < 2) { // expect: killed function_body
  const int n = 4;            // expect: killed literal, built
  char buffer[n];
  decltype(n + 1) size = sizeof(buffer[0] + 1) + sizeof buffer;
  return size + Box<n>::size();
}

int pick(int colour) {
  switch (colour) {
  case red + 0: // expect: none
    return offset;
  default:
    return [] { return offset; }() + colour; // expect: no_coverage arithmetic
  }
}
