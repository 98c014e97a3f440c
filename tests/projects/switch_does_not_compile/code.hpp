struct Ordered { int rank; };
template <typename T> struct Wrap { T value; };
template <typename T> bool operator==(Wrap<T> a, Wrap<T> b) { return a.value.rank == b.value.rank; }
// It is declared like the one above, but its body does not compile for Ordered.
template <typename T> bool operator!=(Wrap<T> a, Wrap<T> b) {
  return a.value != b.value; // assay: ignore
}

inline bool same(Wrap<Ordered> a, Wrap<Ordered> b) {
  return a == b; // expect: invalid relational, built
}
