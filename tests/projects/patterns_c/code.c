/* standards: c99 c17 */
#define _DEFAULT_SOURCE
#include "code.h"

#include <arpa/inet.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

int first(const int* p) {
  if (p == NULL) { return -1; } /* expect: killed dropped-null-check */
  return *p;
}
int is_set(const int* p) { return p && *p > 0; } /* expect: killed dropped-null-guard */
int is_unset(const int* p) { return !p || *p == 0; } /* expect: killed dropped-null-guard */
int slot(int index, int count) {
  if (index >= count) { return -1; } /* expect: killed dropped-bounds-check */
  return index;
}
int checked(int index) {
  if (slot(index, 3) < 0) { return 9; } /* expect: killed dropped-error-check, killed swapped-arguments */
  return index;
}
int is_digit(int c) { return c >= '0' && c <= '9'; } /* expect: killed one-sided-range-check */
int middle(int low, int high) { return low + (high - low) / 2; } /* expect: killed overflowing-midpoint */
long area(int w, int h) { return (long)w * h; } /* expect: killed late-widening */
double share(int part, int all) { return (double)part / all; } /* expect: killed integer-division */
double half(int n) { return n / 2.0; } /* expect: killed integer-division */
double nearest(double x) { return round(x); } /* expect: killed truncation-for-rounding */
long nearest_whole(double x) { return lround(x); } /* expect: killed truncation-for-rounding */
int pages(int n, int size) { return (n + size - 1) / size; } /* expect: killed truncation-for-rounding */
int is_near(double a, double b) { return fabs(a - b) < 0.5; } /* expect: killed exact-float-comparison, killed dropped-abs */
int scaled(int a, int b, int c) { return 100 - (a + b) * c; } /* expect: killed lost-parentheses */
int with_flag(int flags) { return flags |= 4; } /* expect: killed overwritten-flags */
int byte(char c) { return (unsigned char)c; } /* expect: killed sign-extension */
unsigned port(unsigned short raw) { return ntohs(raw); } /* expect: killed wrong-byte-order */
size_t bytes(const struct Big* p, size_t n) { return n * sizeof(*p); } /* expect: killed sizeof-pointer, killed count-for-size */
size_t big_size(void) { return sizeof(struct Big); } /* expect: killed sizeof-pointer */
size_t room(const char* s) { return strlen(s) + 1; } /* expect: killed length-without-terminator */
void copy(char* to, const char* from) { memmove(to, from, strlen(from)); } /* expect: survived overlapping-copy */
int is_yes(const char* s) { return !strcmp(s, "yes"); } /* expect: killed prefix-comparison */
int is_same(const char* a, const char* b) { return !strcasecmp(a, b); } /* expect: killed case-sensitive-comparison */

int use(int* handles, int fails) {
  if (fails) {
    release(handles); /* expect: killed missing-cleanup */
    return fails;
  }
  return *handles;
}

int weight(int kind, int sum) {
  switch (kind) {
  case 'a':
    ++sum;
    break; /* expect: killed missing-break */
  default:
    --sum;
  }
  return sum;
}

int letters(const char* s, int count) {
  char c;
  while ((c = next(&s))) {
    if (c == ' ') { continue; } /* expect: killed break-for-continue */
    ++count;
  }
  return count;
}

int distance(int a, int b, int ask) {
  if (!ask) {
    return a;
  }
  int d = abs(a - b); /* expect: no_coverage dropped-abs */
  return d;
}

int twice_the_distance(int a, int b) {
  return 2 * // in both directions,
         abs(a - b); /* expect: survived dropped-abs */
}
