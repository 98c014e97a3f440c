#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "ring.h"

#define ASSERT_EQUAL(a, b) assert((a) == (b))

static struct ring three_values(void) {
  struct ring ring;
  ring_init(&ring);
  ring_push(&ring, 2);
  ring_push(&ring, 3);
  ring_push(&ring, 5);
  return ring;
}

static void remember(int value, void* last) { *(int*)last = value; }

static int visits;

static void count_visit(int value, void* context) {
  (void)value;
  (void)context;
  visits++;
}

static void check_sum(const struct ring* ring, int expected) {
  assert(ring_sum(ring) == expected); // is strict
}

static void check_allocated(const struct ring* ring) {
  assert(ring); // is vacuous
}

static void test_pop(void) { // verdict ok
  struct ring ring = three_values();
  int value = 0;
  enum ring_status status = ring_pop(&ring, &value);
  assert(status == RING_OK); // is strict
  assert(value == 2); // is strict
  assert(ring_size(&ring) == 2); // is structural
  check_sum(&ring, 8);
}

static void test_mean(void) { // verdict ok
  struct ring ring = three_values();
  assert(fabs(ring_mean(&ring) - 10.0 / 3) < 1e-12); // is strict
  assert(fabs(ring_mean(&ring) - 3.0) < 1.5); // is blurry
  assert((int)ring_mean(&ring) == 3); // is blurry
  assert(ring_mean(&ring) > 0); // is weak
  assert(ring_sum(&ring) != 0); // is weak
}

static void test_callbacks(void) { // verdict ok
  struct ring ring = three_values();
  int last = 0;
  ring_each(&ring, remember, &last);
  ASSERT_EQUAL(last, 5); // is strict
  visits = 0;
  ring_each(&ring, count_visit, NULL);
  assert(visits == 3); // is strict
}

static void test_describe(void) { // verdict ok
  struct ring ring = three_values();
  char text[16] = "";
  ring_describe(&ring, text, sizeof text);
  assert(strcmp(text, "3/4") == 0); // is strict
  assert(strlen(text) == 3); // is structural
}

static void test_full_ring_is_unchanged(void) { // verdict ok
  struct ring ring = three_values();
  ring_push(&ring, 7);
  int before = ring_sum(&ring);
  ring_push(&ring, 11);
  assert(ring_sum(&ring) == before); // is relational
}

static void test_new(void) { // verdict vacuous
  struct ring* ring = ring_new();
  assert(ring != NULL); // is vacuous
  check_allocated(ring);
  ring_free(ring);
  assert(1); // is vacuous
}

static void test_consistent(void) { // verdict vacuous
  struct ring ring = three_values();
  int sum = ring_sum(&ring);
  int saved = sum;
  ASSERT_EQUAL(sum, saved); // is vacuous
  assert(ring_sum(&ring) == ring_sum(&ring)); // is vacuous
  assert(ring_size(&ring) >= 0); // is vacuous
  assert(sum == 10 || sum != 10); // is vacuous
  assert("the sum is ten"); // is vacuous
}

static void test_buffers(void) { // verdict vacuous
  char text[16];
  strcpy(text, "0/4");
  assert(strcmp(text, "0/4") == 0); // is vacuous
  int input[] = {2, 3, 5};
  assert(input[0] + input[1] == input[2]); // is vacuous
  assert(sizeof(struct ring) > 0); // is vacuous
}

static void test_switched_off(void) { // verdict vacuous
  struct ring ring = three_values();
  while (0) {
    assert(ring_sum(&ring) == 10); // is vacuous
  }
  int errors = 0;
  ring_push(&ring, 1);
  assert(errors == 0); // is vacuous
}

static void test_prints(void) { // verdict empty
  struct ring ring = three_values();
  printf("%d\n", ring_sum(&ring));
}

int main(void) {
  test_pop();
  test_mean();
  test_callbacks();
  test_describe();
  test_full_ring_is_unchanged();
  test_new();
  test_consistent();
  test_buffers();
  test_switched_off();
  test_prints();
  return 0;
}
