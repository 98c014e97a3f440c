struct Counter {
  explicit Counter(int start = 3) // expect: killed literal
      : value(start * 2) {}       // expect: killed arithmetic
  int value;
  int step = 5; // expect: killed literal
};
