// standards: c++11 c++20
#include <algorithm>
#include <memory>
#include <mutex>
#include <vector>

inline long capped(long wanted, long limit) {
  const long taken = std::min(wanted, limit); // expect: killed min-for-max, killed dropped-limit
  return taken;
}

inline int element(const std::vector<int>& all, std::size_t index) {
  return all.at(index); // expect: killed unchecked-subscript
}

template <typename Mutex>
void locked(Mutex& mutex, void (*work)()) {
  std::lock_guard<Mutex> guard(mutex); // expect: killed removed-lock
  work();
}

template <typename Mutex>
void locked_until_done(Mutex& mutex, void (*work)()) {
  std::unique_lock<Mutex> lock(mutex); // expect: none
  work();
  lock.unlock();
}

template <typename Mutex>
void locked_uniquely(Mutex& mutex, void (*work)()) {
  std::unique_lock<Mutex> lock(mutex); // expect: killed removed-lock
  work();
}

inline void counted(void (*work)(), int& failures) {
  try {
    work();
  } catch (...) {
    ++failures;
    throw; // expect: killed swallowed-exception
  }
}

inline void double_all(std::vector<int>& all) {
  for (int& one : all) { // expect: killed copied-loop-variable
    one *= 2;
  }
}

inline void reset_all(std::vector<std::unique_ptr<int>>& all) {
  for (auto& one : all) { // expect: none
    one.reset();
  }
}

// A pattern must suit every instantiation.
template <typename Number>
double ratio(Number part, Number all) {
  return (double)part / all; // expect: none
}
