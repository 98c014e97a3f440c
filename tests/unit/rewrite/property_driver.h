/* The end of each program that property_test.cpp generates, in C or in C++. It follows `original`,
   `rewritten`, and the functions that EDITED lists, one for each mutant. */
#include "runtime/protocol.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

typedef unsigned Function(unsigned, unsigned);

static Function* const edited[] = {EDITED};
static const unsigned inputs[] = {0, 1, 2, 3, 7, 8, 255, 0xFFFFFFFF};
enum { MUTANTS = sizeof edited / sizeof *edited, INPUTS = sizeof inputs / sizeof *inputs };

static const unsigned long long trapped = ~0ULL;
static unsigned noted;
static int turns_left;
static sigjmp_buf escape;

unsigned note(unsigned value) {
  noted += (value * 2654435761U) + 1;
  return value ^ 5;
}

int fuel(void) {
  return turns_left-- > 0;
}

static void on_trap(int number) {
  siglongjmp(escape, number);
}

static unsigned long long behaviour(Function* function, unsigned a, unsigned b) {
  noted = 0;
  turns_left = 20;
  if (sigsetjmp(escape, 1) != 0) {
    return trapped;
  }
  const unsigned long long result = function(a, b);
  return result << 32 | noted;
}

/* A compiler may fold a division by zero away in one version and not in the other. */
static int differ(unsigned long long one, unsigned long long other) {
  return one != other && one != trapped && other != trapped;
}

static void use_points(unsigned first, unsigned end) {
  struct AssayHeader* header = (struct AssayHeader*)__assay_header;
  header->window[0] = first;
  header->window[1] = end;
}

static int check(unsigned a, unsigned b) {
  unsigned char probed[MUTANTS];
  const unsigned long long expected = behaviour(original, a, b);
  use_points(0, 0);
  int faults = behaviour(rewritten, a, b) != expected;
  use_points(0, ~0U);
  memset(__assay_points, ASSAY_POINT_UNREACHED, MUTANTS);
  faults += behaviour(rewritten, a, b) != expected;
  memcpy(probed, __assay_points, MUTANTS);
  memset(__assay_points, ASSAY_POINT_OFF, MUTANTS);
  for (int i = 0; i < MUTANTS; ++i) {
    const unsigned long long by_hand = behaviour(edited[i], a, b);
    use_points(i, i + 1);
    __assay_points[i] = ASSAY_POINT_ON;
    const int is_wrong = differ(behaviour(rewritten, a, b), by_hand);
    __assay_points[i] = ASSAY_POINT_OFF;
    if (is_wrong || (probed[i] != ASSAY_POINT_OFF && by_hand != expected)) {
      printf("mutant %d with %u, %u: the %s is wrong\n", i, a, b, is_wrong ? "switch" : "probe");
      ++faults;
    }
  }
  return faults;
}

int main(void) {
  int faults = 0;
  signal(SIGFPE, on_trap);
  signal(SIGILL, on_trap);
  for (int i = 0; i < INPUTS * INPUTS && faults == 0; ++i) {
    faults += check(inputs[i / INPUTS], inputs[i % INPUTS]);
  }
  return faults != 0;
}
