#include <compare>

struct Version {
  int number;
  auto operator<=>(const Version&) const = default;
};

inline bool is_older(Version a, Version b) { return a < b; } // expect: survived relational
inline bool differs(Version a, Version b) { return a != b; } // expect: killed relational
consteval int square(int x) { return x * x; }                // expect: none
