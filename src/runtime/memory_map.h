/* The process's own memory, as /proc/self/maps describes it. See proc_pid_maps(5). */
#ifndef ASSAY_RUNTIME_MEMORY_MAP_H
#define ASSAY_RUNTIME_MEMORY_MAP_H

#include "kernel.h"

#include <stddef.h>

enum { ASSAY_MOST_REGIONS = 1024 };

struct AssayRegion {
  uintptr_t begin;
  uintptr_t end;
  int is_stack;
};

/* It lies in a mapping of its own, so that the program's stack and heap stay as they are. */
struct AssayMemoryMap {
  char text[256 * ASSAY_MOST_REGIONS];
  struct AssayRegion writable[ASSAY_MOST_REGIONS];
  int count;
  int has_shared;            /* Other than assay's own. */
  struct AssayRegion clocks; /* The pages from which the time is read without a system call. */
};

static inline uintptr_t assay_read_address(const char** at) {
  uintptr_t address = 0;
  for (; **at != '-' && **at != ' '; ++*at) {
    address = (address * 16) + (uintptr_t)(**at <= '9' ? **at - '0' : **at - 'a' + 10);
  }
  ++*at;
  return address;
}

static inline int assay_line_has(const char* line, const char* word) {
  for (; *line != '\n'; ++line) {
    size_t same = 0;
    while (word[same] != 0 && line[same] == word[same]) {
      ++same;
    }
    if (word[same] == 0) {
      return 1;
    }
  }
  return 0;
}

static inline void assay_add_region(struct AssayMemoryMap* map, const char* line) {
  struct AssayRegion region;
  region.begin = assay_read_address(&line);
  region.end = assay_read_address(&line);
  region.is_stack = assay_line_has(line, " [stack]");
  if (line[3] == 's') {
    map->has_shared |= region.begin != (uintptr_t)map && !assay_line_has(line, "/io/state\n");
  } else if (line[1] == 'w') {
    map->writable[map->count++] = region;
  } else if (assay_line_has(line, " [vvar")) {
    map->clocks.begin = map->clocks.begin != 0 ? map->clocks.begin : region.begin;
    map->clocks.end = region.end;
  }
}

/* Null if it cannot be read whole. `size` may leave room behind it for the caller. */
static inline struct AssayMemoryMap* assay_read_memory_map(size_t size) {
  /* Shared, so that the kernel does not merge it with a neighbour. */
  struct AssayMemoryMap* map = assay_map(NULL, (long)size, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (map == NULL) {
    return NULL;
  }
  const long file = ASSAY_CALL(openat, AT_FDCWD, "/proc/self/maps", O_RDONLY | O_CLOEXEC);
  size_t length = 0;
  long count = 0;
  while ((count = ASSAY_CALL(read, file, map->text + length, sizeof map->text - length)) > 0) {
    length += (size_t)count;
  }
  ASSAY_CALL(close, file);
  const int is_whole = count == 0 && length < sizeof map->text;
  for (size_t at = 0; is_whole && at < length && map->count < ASSAY_MOST_REGIONS; ++at) {
    if (at == 0 || map->text[at - 1] == '\n') {
      assay_add_region(map, map->text + at);
    }
  }
  if (!is_whole || map->count == ASSAY_MOST_REGIONS) {
    ASSAY_CALL(munmap, map, size);
    return NULL;
  }
  return map;
}

#endif
