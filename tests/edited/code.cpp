@comment@#include "code.h"

static const int table[] = {@entry@};

static int helper() { return @helper@; }

// Only a mutant of `capped` calls it.
static int fallback(int x) { return @fallback@; }

int sum(int a, int b) { return a + b; }

int difference(int a, int b) { return a - b; }

int negated(int x) { return -x; }

int capped(int x) {
  if (x > 100) return fallback(x);
  return x;
}

bool is_over(int x) { return x > LIMIT; }

int offset(int x) { return x + *table; }

int squared(int x) { return x + helper() > 3 ? x * x : 0; }

int scaled(int x) { return x * SCALE; }

int tripled(int x) { return x * 3; }

int halved(int x) { return twice(x) / 4; }
