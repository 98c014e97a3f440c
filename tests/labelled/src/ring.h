#ifndef RING_H
#define RING_H

#include <stdbool.h>
#include <stddef.h>

#define RING_CAPACITY 4

enum ring_status { RING_OK, RING_FULL, RING_EMPTY };

struct ring {
  int values[RING_CAPACITY];
  size_t head;
  size_t count;
};

struct ring* ring_new(void);
void ring_free(struct ring* ring);
void ring_init(struct ring* ring);
enum ring_status ring_push(struct ring* ring, int value);
enum ring_status ring_pop(struct ring* ring, int* value);
size_t ring_size(const struct ring* ring);
bool ring_is_empty(const struct ring* ring);
int ring_sum(const struct ring* ring);
double ring_mean(const struct ring* ring);
void ring_each(const struct ring* ring, void (*visit)(int, void*), void* context);
void ring_describe(const struct ring* ring, char* text, size_t size);

#endif
