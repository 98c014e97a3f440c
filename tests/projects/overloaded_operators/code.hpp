struct Money { int cents; };
inline Money operator+(Money a, Money b) { return {a.cents + b.cents}; }
inline Money operator-(Money a, Money b) { return {a.cents - b.cents}; }
inline Money operator-(Money a) { return {-a.cents}; }
Money operator*(Money a, int factor); // There is no division.
inline Money operator*(Money a, int) { return a; }

inline Money total(Money a, Money b) {
  Money doubled = a * sizeof(int); // expect: none
  Money debt = -b;                 // expect: killed unary
  return doubled + debt;           // expect: killed arithmetic
}
