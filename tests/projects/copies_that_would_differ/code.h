#define NEXT_ID (__COUNTER__)

static int first(int a) { return NEXT_ID + a; } /* expect: killed arithmetic, built */
static int second(void) { return NEXT_ID; }

static int is_late(int a) {
  return a + /* expect: built */
         __LINE__ > 7; /* expect: survived relational, built */
}
