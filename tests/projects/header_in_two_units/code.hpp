template <typename T> T shifted(T value, int by) {
  return value + by; // expect: killed arithmetic
}

// Subtracting would compile for numbers, but not for a pointer on the right.
template <typename T> T offset(int by, T value) { return by + value; }

template <typename T> bool unused(T a) {
  return a < 3; // expect: no_coverage relational
}
