/* Linked into every executable and shared library of an instrumented build: the table of points,
   and the step budget. Built without sanitizers, so that its deliberate races stay unseen. */
#include "cycles.h"
#include "stops.h"

#include <signal.h>
#include <stddef.h>
#include <time.h>
#include <unistd.h>

/* The project's `.assay`. It is compiled in, since a test may start a child with any environment.
 */
#ifndef ASSAY_STATE_FOLDER
#define ASSAY_STATE_FOLDER "/nonexistent"
#endif

#ifndef ASSAY_BYTE_ORDER
#define ASSAY_BYTE_ORDER __ORDER_LITTLE_ENDIAN__
#endif

#define HIDDEN __attribute__((visibility("hidden")))

/* More than a page makes the linker leave a hole in the data, which a garbage collector falls into.
 */
#ifdef __x86_64__
#define PAGE_ALIGNED __attribute__((aligned(4096)))
#else
#define PAGE_ALIGNED __attribute__((aligned(ASSAY_HEADER_SIZE)))
#endif

/* The state file is mapped over this array, so that a switch is one load from a fixed address. */
HIDDEN unsigned char __assay_points[ASSAY_MAX_POINTS] PAGE_ALIGNED;

/* Likewise for the header. */
HIDDEN unsigned __assay_header[ASSAY_HEADER_SIZE / sizeof(unsigned)] PAGE_ALIGNED;
static volatile struct AssayHeader* const header = (volatile struct AssayHeader*)__assay_header;
_Static_assert(offsetof(struct AssayHeader, window) == 6 * sizeof(unsigned), "prelude.h says so");

/* The steps that the header has counted, and that are still to be taken. */
HIDDEN int __assay_prepaid;

static uint32_t point_of_stop;

static void stop(void) {
  assay_stop(point_of_stop, header);
}

HIDDEN int __assay_hit(int point, int differs) {
  unsigned char* state = &__assay_points[point];
  unsigned char unreached = ASSAY_POINT_UNREACHED;
  if (*state == ASSAY_POINT_STOP && differs) {
    *state = ASSAY_POINT_OFF;
    point_of_stop = (uint32_t)point;
    if (!assay_has_threads()) {
      assay_on_other_stack(stop);
    }
  } else if (*state == ASSAY_POINT_AWAITED) {
    *state = ASSAY_POINT_ON;
  }
  if (*state == ASSAY_POINT_ON) {
    header->mutant_ran = 1;
    return 1;
  }
  if (*state == ASSAY_POINT_ABORT) {
    header->mutant_ran = 1;
    __builtin_trap();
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
  long used[2] = {0, 0}; /* Seconds and nanoseconds. */
  ASSAY_CALL(clock_gettime, CLOCK_PROCESS_CPUTIME_ID, used);
  return ((uint64_t)used[0] * 1000000000) + (uint64_t)used[1] < header->cpu_nanoseconds;
}

static void end_out_of_steps(void) {
  if (assay_has_threads()) {
    header->had_threads = 1;
  }
  header->out_of_steps = 1;
  ASSAY_CALL(kill, ASSAY_CALL(getpid, 0), SIGKILL);
}

__attribute__((noinline, cold)) static void overdraw(void) {
  enum { STEPS_BETWEEN_CHECKS = 2048 };
  if (has_time_left()) {
    header->step_budget += STEPS_BETWEEN_CHECKS;
  } else {
    end_out_of_steps();
  }
}

static void try_proof(void) {
  const uint64_t steps = header->steps;
  const uint64_t steps_for_proof = header->steps_for_proof;
  if (assay_is_endless()) {
    end_out_of_steps();
  }
  /* The copy may have taken steps in another library, whose runtime does not know what it is. */
  header->steps = steps;
  header->steps_for_proof = steps_for_proof;
}

static long open_for_writing(const char* path) {
  return ASSAY_CALL(openat, AT_FDCWD, path, O_RDWR | O_CLOEXEC);
}

static int map_state(long file) {
  const long points = ASSAY_CALL(lseek, file, 0, SEEK_END) - ASSAY_HEADER_SIZE;
  /* Under an emulator with the other byte order, it would misread the header. */
  return points > 0 && ASSAY_BYTE_ORDER == __BYTE_ORDER__ &&
         assay_map(__assay_points, points, MAP_SHARED | MAP_FIXED, file, ASSAY_HEADER_SIZE) &&
         assay_map(__assay_header, ASSAY_HEADER_SIZE, MAP_SHARED | MAP_FIXED, file, 0);
}

static int has_tried_to_attach;

__attribute__((noinline, cold)) static void attach(void) {
  if (has_tried_to_attach) {
    return;
  }
  has_tried_to_attach = 1;
  long file = open_for_writing(ASSAY_STATE_FOLDER "/" ASSAY_STATE_OF_TESTS);
  if (file == -ENOENT) {
    file = open_for_writing(ASSAY_STATE_FOLDER "/shared/" ASSAY_STATE_OF_BUILD);
  }
  if (file >= 0 && map_state(file)) {
    header->attached = 1;
  } else {
    ASSAY_CALL(faccessat, AT_FDCWD, ASSAY_SIGN_OF_SILENCE, F_OK);
  }
  if (file >= 0) {
    ASSAY_CALL(close, file);
  }
}

/* Ahead of every static initialiser and constructor function that a program may declare. What runs
   earlier still, such as an ifunc resolver, attaches with its first step. */
__attribute__((section(".init_array.00002"), used)) static void (*attach_first)(void) = attach;

/* Where plain bodies run, speed matters more than an exact count, so steps are counted in bulk. */
HIDDEN int __assay_step(int calls_every_time) {
  enum { ADVANCE = 255 };
  if (assay_cycle != NULL) {
    __assay_prepaid = 0;
    return assay_look_for_cycle();
  }
  if (!has_tried_to_attach) {
    attach();
  }
  const int advance = calls_every_time || header->window[1] == UINT32_MAX ? 0 : ADVANCE;
  __assay_prepaid = advance;
  header->steps += (uint64_t)advance;
  /* A limit of 0 wraps around to the largest number. */
  if (header->steps++ > header->step_budget - 1) {
    overdraw();
  }
  if (header->steps > header->steps_for_proof - 1) {
    header->steps_for_proof *= 2;
    if (!assay_has_threads()) {
      assay_on_other_stack(try_proof);
    }
  }
  return 0;
}
