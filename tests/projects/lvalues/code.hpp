inline int& advance(int& x) { return x += 2; } // expect: killed compound_assignment

inline int* address_after(int& x) {
  return &++x; // expect: killed increment
}

inline void set_larger(int& a, int& b, int value) {
  (a > b ? a : b) = value; // expect: killed condition
}
