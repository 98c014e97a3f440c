template <typename T> constexpr int weigh(T value) {
  if constexpr (sizeof(T) > 1) { // expect: none
    return value * 2;            // expect: killed arithmetic, switched
  } else {
    return value + 1; // expect: killed arithmetic, switched
  }
}

template <typename... T> int sum(T... values) { return ((values * 3) + ...); } // expect: killed literal

template <typename... T> int none_is_odd(T... values) {
  if (!((values & 1) || ...)) return 1; // expect: killed logical, killed condition
  return 0;
}
