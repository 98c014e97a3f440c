// assay: ignore-begin literal relational arithmetic -- they would index wildly
static long memo[64];

static long fibonacci(int n) {
  if (n < 2) return n; // assay: ignore
  if (memo[n]) return memo[n]; // expect: survived condition
  return memo[n] = fibonacci(n - 1) + fibonacci(n - 2);
}

// If a probe repeated each call, this would take 2^60 steps.
__attribute__((pure)) static int is_short(const char* text) {
  return !*text || is_short(text + 1) > 0;
}
// assay: ignore-end
