namespace shapes {
struct Circle {};
inline char kind(Circle, long) { return 'l'; }
inline char kind(Circle, int) { return 'i'; }
} // namespace shapes

template <unsigned long N> unsigned long length(const char (&)[N]) { return N; }
inline unsigned long long operator""_k(unsigned long long n) { return n; }

inline char by_lookup(short a) { return kind(shapes::Circle(), -a); } // expect: survived unary
inline unsigned long by_array() { return length("abc"); }             // expect: killed literal
inline unsigned long long by_suffix(unsigned a) { return 3_k + a; }   // expect: killed arithmetic
