static int limit = 3;              /* expect: killed literal, built */
static const int table[] = {5, 6}; /* expect: none */
static const int step = 2;         /* expect: killed literal, switched */

int next(int i) {
  static int calls = 0; /* expect: killed literal, built */
  calls += step;
  return table[i] + limit + calls;
}
