/* Linked only into the programs with which `assay show` follows a difference. */
#include "notes.h"

#include "kernel.h"

#include <stddef.h>

#ifndef ASSAY_STATE_FOLDER
#define ASSAY_STATE_FOLDER "/nonexistent"
#endif

enum { PAGE = 4096 };

static unsigned char* notes_file(void) {
  static unsigned char* mapped;
  static int has_tried;
  if (!has_tried) {
    has_tried = 1;
    const long file =
        ASSAY_CALL(openat, AT_FDCWD, ASSAY_STATE_FOLDER "/" ASSAY_NOTES_FILE, O_RDWR | O_CLOEXEC);
    if (file >= 0) {
      mapped = assay_map(0, ASSAY_NOTES_SIZE, MAP_SHARED, file, 0);
      ASSAY_CALL(close, file);
    }
  }
  return mapped;
}

/* The kernel reads the new mask before it finds that there is no such way to change it. */
static int is_readable(const unsigned char* byte, uintptr_t* known_page) {
  const uintptr_t page = (uintptr_t)byte / PAGE * PAGE;
  if (page == 0 || (page != *known_page && ASSAY_CALL(rt_sigprocmask, -1, page, 0, 8) == -EFAULT)) {
    return 0;
  }
  *known_page = page;
  return 1;
}

/* Returns the number of bytes, or ASSAY_UNREADABLE. */
static int copy_value(unsigned char* to, const unsigned char* from, int size,
                      uintptr_t* known_page) {
  const int most = size == ASSAY_AS_TEXT ? ASSAY_LONGEST_VALUE : size;
  for (int count = 0; count < most; ++count) {
    if (!is_readable(from + count, known_page)) {
      return ASSAY_UNREADABLE;
    }
    if (size == ASSAY_AS_TEXT && from[count] == 0) {
      return count;
    }
    to[count] = from[count];
  }
  return most;
}

/* `recipe` has, for each value: a count, so many offsets with a pointer to follow between each two,
   and a size. A count of 0 ends it. */
__attribute__((visibility("hidden"))) void __assay_note(uint32_t place, const void* start,
                                                        const int32_t* recipe) {
  unsigned char* file = notes_file();
  uint32_t note[2 + (ASSAY_MOST_VALUES * (1 + ASSAY_LONGEST_VALUE) / 4)];
  unsigned char* bytes = (unsigned char*)note;
  uint32_t size = 2 * sizeof(uint32_t);
  uintptr_t known_page = 0;
  if (file == NULL || *(volatile uint64_t*)file > ASSAY_NOTES_SIZE) {
    return;
  }
  for (; recipe[0] != 0; recipe += recipe[0] + 2) {
    const unsigned char* at = (const unsigned char*)start + recipe[1];
    for (int step = 2; step <= recipe[0] && at != NULL; ++step) {
      const unsigned char* next = NULL;
      const int count = copy_value((unsigned char*)&next, at, sizeof next, &known_page);
      at = count == ASSAY_UNREADABLE || next == NULL ? NULL : next + recipe[step];
    }
    const int count = copy_value(bytes + size + 1, at, recipe[recipe[0] + 1], &known_page);
    bytes[size] = (unsigned char)count;
    size += 1 + (count == ASSAY_UNREADABLE ? 0 : (uint32_t)count);
  }
  note[0] = size;
  note[1] = place;
  const uint64_t offset =
      sizeof(uint64_t) + __atomic_fetch_add((uint64_t*)file, size, __ATOMIC_RELAXED);
  for (uint32_t byte = 0; byte < size && offset + size <= ASSAY_NOTES_SIZE; ++byte) {
    ((volatile unsigned char*)file)[offset + byte] = bytes[byte];
  }
}
