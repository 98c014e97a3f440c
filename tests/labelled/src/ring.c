#include "ring.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct ring* ring_new(void) { return calloc(1, sizeof(struct ring)); }

void ring_free(struct ring* ring) { free(ring); }

void ring_init(struct ring* ring) { memset(ring, 0, sizeof *ring); }

enum ring_status ring_push(struct ring* ring, int value) {
  if (ring->count == RING_CAPACITY) return RING_FULL;
  ring->values[(ring->head + ring->count++) % RING_CAPACITY] = value;
  return RING_OK;
}

enum ring_status ring_pop(struct ring* ring, int* value) {
  if (ring->count == 0) return RING_EMPTY;
  *value = ring->values[ring->head];
  ring->head = (ring->head + 1) % RING_CAPACITY;
  ring->count--;
  return RING_OK;
}

size_t ring_size(const struct ring* ring) { return ring->count; }

bool ring_is_empty(const struct ring* ring) { return ring->count == 0; }

void ring_each(const struct ring* ring, void (*visit)(int, void*), void* context) {
  for (size_t i = 0; i < ring->count; i++)
    visit(ring->values[(ring->head + i) % RING_CAPACITY], context);
}

static void add_to(int value, void* sum) { *(int*)sum += value; }

int ring_sum(const struct ring* ring) {
  int sum = 0;
  ring_each(ring, add_to, &sum);
  return sum;
}

double ring_mean(const struct ring* ring) {
  return ring->count ? (double)ring_sum(ring) / ring->count : 0;
}

void ring_describe(const struct ring* ring, char* text, size_t size) {
  snprintf(text, size, "%zu/%d", ring->count, RING_CAPACITY);
}
