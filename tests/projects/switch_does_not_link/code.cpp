struct Id { int number; };
inline bool operator==(Id a, Id b) { return a.number == b.number; }
bool operator!=(Id a, Id b); // It is never defined.

bool same(int a, int b) {
  return Id{a} == Id{b}; // expect: invalid relational, built
}
