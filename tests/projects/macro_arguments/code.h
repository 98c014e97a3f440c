#define TWICE(x) ((x) + (x))
#define SLOPPY(x) ((x) + x * 2)
#define TEXT(x) #x
#define SPELLED(x) (sizeof(TEXT(x)) + (x))
#define LENGTH(s) (sizeof(s) + (s)[0])
#define SWAP(a, b) do { int t = a; a = b; b = t; } while (0)

static int repeated(int a) { return TWICE(a + 1); }          /* expect: killed arithmetic, switched */
static int regrouped(int a) { return (int)SLOPPY(a + a); }
static int spelled(int a) { return (int)SPELLED(a - 1); }    /* expect: killed arithmetic, built */
static int measured(void) { return (int)LENGTH("abc"); }

static int swapped(int a, int b) {
  SWAP(a, b); /* expect: killed statement */
  return a;
}
