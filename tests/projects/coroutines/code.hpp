#include <coroutine>

struct Numbers {
  struct promise_type;
  std::coroutine_handle<promise_type> handle;
};

// assay: ignore-begin -- the machinery
struct Numbers::promise_type {
  int value = 0;
  Numbers get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
  std::suspend_always initial_suspend() { return {}; }
  std::suspend_always final_suspend() noexcept { return {}; }
  std::suspend_always yield_value(int next) { value = next; return {}; }
  void return_value(int last) { value = last; }
  void unhandled_exception() {}
};
// assay: ignore-end

inline Numbers doubled(int start) {
  co_yield start * 2;  // expect: killed arithmetic, killed statement
  co_return start + 1; // expect: killed arithmetic
}
