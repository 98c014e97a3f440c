struct Point { int x; };
static const struct Point origin;

int through(int a) {
  const struct Point* point = &origin;
  point = &(struct Point){a}; /* expect: killed statement, switched */
  return point->x;
}

int hex(int a) { return 0xF+a; } /* expect: killed literal */

__extension__ int labelled(int a) {
  __label__ out;
  if (a) goto out; /* expect: killed condition */
  return 0;
out:
  return a;
}
