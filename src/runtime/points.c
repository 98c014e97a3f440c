/* Linked into every executable and shared library of an instrumented build: the table of points,
   and the step budget. Built without sanitizers, so that its deliberate races stay unseen. */
#include "protocol.h"
#include "threads.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define HIDDEN __attribute__((visibility("hidden")))

/* The state file is mapped over this array, so that a switch is one load from a fixed address. */
HIDDEN unsigned char __assay_points[ASSAY_MAX_POINTS] __attribute__((aligned(ASSAY_HEADER_SIZE)));

/* Likewise for the header. */
HIDDEN unsigned __assay_header[ASSAY_HEADER_SIZE / sizeof(unsigned)]
    __attribute__((aligned(ASSAY_HEADER_SIZE)));
static volatile struct AssayHeader* const header = (volatile struct AssayHeader*)__assay_header;
_Static_assert(offsetof(struct AssayHeader, window) == 6 * sizeof(unsigned), "prelude.h says so");

/* The steps that the header has counted, and that are still to be taken. */
HIDDEN int __assay_prepaid;

HIDDEN int __assay_hit(int point, int differs) {
  unsigned char* state = &__assay_points[point];
  unsigned char unreached = ASSAY_POINT_UNREACHED;
  if (*state == ASSAY_POINT_ON) {
    header->mutant_ran = 1;
    return 1;
  }
  if (*state == ASSAY_POINT_ABORT) {
    header->mutant_ran = 1;
    abort();
  }
  if (differs) {
    __atomic_store_n(state, ASSAY_POINT_OFF, __ATOMIC_RELAXED);
  } else if (*state == unreached) {
    /* Not a plain store: another thread may just have found a difference. */
    __atomic_compare_exchange_n(state, &unreached, ASSAY_POINT_REACHED, 0, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
  }
  return 0;
}

static int has_time_left(void) {
  struct timespec used = {0, 0};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return ((uint64_t)used.tv_sec * 1000000000) + (uint64_t)used.tv_nsec < header->cpu_nanoseconds;
}

__attribute__((noinline, cold)) static void overdraw(void) {
  enum { STEPS_BETWEEN_CHECKS = 2048 };
  if (has_time_left()) {
    header->step_budget += STEPS_BETWEEN_CHECKS;
    return;
  }
  if (assay_has_threads()) {
    header->had_threads = 1;
  }
  header->out_of_steps = 1;
  kill(getpid(), SIGKILL);
}

/* Where plain bodies run, speed matters more than an exact count, so steps are counted in bulk. */
HIDDEN int __assay_step(int calls_every_time) {
  enum { ADVANCE = 255 };
  const int advance = calls_every_time || header->window[1] == UINT32_MAX ? 0 : ADVANCE;
  __assay_prepaid = advance;
  header->steps += (uint64_t)advance;
  /* A budget of 0 wraps around to the largest number. */
  if (header->steps++ > header->step_budget - 1) {
    overdraw();
  }
  return 0;
}

static int open_state(void) {
  const char* path = getenv(ASSAY_STATE_VARIABLE);
#ifdef ASSAY_DEFAULT_STATE
  /* For a child that a test starts with an environment of its own making. */
  if (path == NULL) {
    path = ASSAY_DEFAULT_STATE;
  }
#endif
  return path == NULL ? -1 : open(path, O_RDWR | O_CLOEXEC);
}

static int map_over(void* memory, off_t size, int file, off_t offset) {
  return mmap(memory, (size_t)size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, offset) !=
         MAP_FAILED;
}

static void map_state(int file) {
  const off_t points = lseek(file, 0, SEEK_END) - ASSAY_HEADER_SIZE;
  if (points > 0 && map_over(__assay_points, points, file, ASSAY_HEADER_SIZE) &&
      map_over(__assay_header, ASSAY_HEADER_SIZE, file, 0)) {
    header->attached = 1;
    __assay_prepaid = 0; /* An ifunc resolver may have run already. */
  }
}

static void attach(void) {
  const int saved_errno = errno;
  const int file = open_state();
  if (file >= 0) {
    map_state(file);
    close(file);
  }
  errno = saved_errno;
}

/* Ahead of every static initialiser and constructor function that a program may declare. */
__attribute__((section(".init_array.00002"), used)) static void (*attach_first)(void) = attach;
