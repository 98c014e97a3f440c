struct Bits { unsigned low : 3; };
struct __attribute__((packed)) Packed { char tag; int value; };
struct Named { int id; };
inline Named make(int id) { return Named{id}; }

inline int from_temporary(int id) {
  const int& kept = make(id + 1).id; // expect: killed arithmetic
  return kept;
}

inline bool bump(Bits& bits, Packed& packed, volatile int& port) {
  ++bits.low;                 // expect: killed increment
  packed.value += bits.low;   // expect: killed compound_assignment
  return port < packed.value; // expect: killed relational
}
