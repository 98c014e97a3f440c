struct Pair { int first, second; };

inline int spread(Pair pair) {
  auto [low, high] = pair;
  auto scale = [factor = low + 1](auto value) { // expect: killed arithmetic
    return value * factor;                      // expect: killed arithmetic
  };
  return scale(high - low); // expect: killed arithmetic
}
