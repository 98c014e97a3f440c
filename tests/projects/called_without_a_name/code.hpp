struct Adder {
  int* total;
  constexpr ~Adder() { *total += 2; } // expect: killed compound_assignment, built
};

struct Base { constexpr virtual int twice(int) const = 0; };
struct Derived : Base {
  constexpr int twice(int x) const override { return x + x; } // expect: killed arithmetic, built
};

enum Level { low, high };
inline bool operator==(Level, Level) { return false; }
inline bool is_lower(Level a, Level b) { return a < b; } // expect: killed relational
