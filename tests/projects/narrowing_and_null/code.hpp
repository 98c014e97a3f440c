struct Pixel { unsigned char red; double alpha; };

inline Pixel opaque() { return Pixel{255, 1}; } // expect: killed literal

inline bool is_null(const int* pointer) {
  const int* none = 0; // expect: none
  return pointer == none;
}
