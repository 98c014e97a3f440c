/* Proves that a loop is endless, which spares it its grace period. A copy of the process goes on
   with no way to learn anything from outside. If its registers and all of its memory come back to
   what they were, they will do so for ever. Part of points.c. */
#ifndef ASSAY_RUNTIME_CYCLES_H
#define ASSAY_RUNTIME_CYCLES_H

#include "memory_map.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>

enum {
  ASSAY_PAGE = 4096,
  ASSAY_MOST_PAGES = 1 << 16, /* Of one region. */
  ASSAY_IS_ENDLESS = 42       /* The copy's exit status. */
};

struct AssayCycle {
  struct AssayMemoryMap map;
  unsigned char is_resident[ASSAY_MOST_PAGES];
  volatile char forbids_calls; /* The kernel reads it at each system call. */
  int steps;
  int returns; /* To the same place, with the same registers. */
  uint64_t top_of_stack;
  uint64_t memory;
};

static struct AssayCycle* assay_cycle; /* Set only in the copy. */

__attribute__((noreturn)) static inline void assay_end_copy(int status) {
  assay_cycle->forbids_calls = 0;
  ASSAY_CALL(exit_group, status);
  __builtin_trap();
}

static inline uint64_t assay_hash(uint64_t hash, uintptr_t begin, uintptr_t end) {
  for (; begin < end; begin += sizeof hash) {
    hash = (hash ^ *(const uint64_t*)begin) * 0x9E3779B97F4A7C15U; /* NOLINT(*-int-to-ptr) */
    hash ^= hash >> 29;
  }
  return hash;
}

/* Without the dead part of the stack, and without pages that nothing has touched. */
static inline uint64_t assay_hash_memory(uintptr_t frame) {
  struct AssayCycle* cycle = assay_cycle;
  uint64_t hash = 1;
  cycle->forbids_calls = 0;
  int has_frame = 0;
  for (int index = 0; index < cycle->map.count; ++index) {
    const struct AssayRegion region = cycle->map.writable[index];
    const uintptr_t pages = (region.end - region.begin) / ASSAY_PAGE;
    if (pages > ASSAY_MOST_PAGES ||
        ASSAY_CALL(mincore, region.begin, region.end - region.begin, cycle->is_resident) != 0) {
      assay_end_copy(0);
    }
    const uintptr_t first = region.is_stack && frame < region.end ? frame : region.begin;
    has_frame |= frame >= region.begin && frame < region.end;
    for (uintptr_t page = 0; page < pages; ++page) {
      const uintptr_t begin = region.begin + (page * ASSAY_PAGE);
      if ((cycle->is_resident[page] & 1) != 0) {
        hash = assay_hash(hash, begin > first ? begin : first, begin + ASSAY_PAGE);
      }
    }
  }
  if (!has_frame) { /* The stack has grown since the map was read. */
    assay_end_copy(0);
  }
  cycle->forbids_calls = 1;
  return hash;
}

__attribute__((noinline)) static void assay_compare_state(void) {
  enum { MOST_STEPS = 3000, MOST_RETURNS = 4, NEAR = 256 };
  struct AssayCycle* cycle = assay_cycle;
  const uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
  const uint64_t top = assay_hash(frame, frame, frame + NEAR);
  if (cycle->steps++ == 0) {
    cycle->top_of_stack = top;
  } else if (top == cycle->top_of_stack) {
    const uint64_t memory = assay_hash_memory(frame);
    if (cycle->returns++ > 0 && memory == cycle->memory) {
      assay_end_copy(ASSAY_IS_ENDLESS);
    }
    cycle->memory = memory;
  }
  if (cycle->steps == MOST_STEPS || cycle->returns == MOST_RETURNS) {
    assay_end_copy(0);
  }
}

/* What the copy does at each step. */
__attribute__((noinline, cold)) static int assay_look_for_cycle(void) {
  __builtin_unwind_init(); /* Puts the registers that outlive a call on the stack. */
  assay_compare_state();
  __asm__ volatile("" ::: "memory"); /* Or this frame would be gone before the call. */
  return 0;
}

/* Other than the signals of its own faults. A handler may be what the loop waits for. */
static inline int assay_awaits_signal(void) {
  const uint64_t faults = 1U << SIGILL | 1U << SIGTRAP | 1U << SIGABRT | 1U << SIGBUS |
                          1U << SIGFPE | 1U << SIGSEGV | 1U << SIGSYS;
  for (int number = 1; number <= 64; ++number) {
    unsigned long action[4] = {0, 0, 0, 0}; /* The handler comes first; 1 ignores the signal. */
    ASSAY_CALL(rt_sigaction, number, NULL, action, 8);
    if (action[0] > 1 && (number > SIGSYS || (faults >> number & 1) == 0)) {
      return 1;
    }
  }
  return assay_has_children() || assay_has_timer(); /* These can send any signal. */
}

/* From now on a system call, or a look at any clock, ends the process. */
static inline void assay_become_copy(void) {
  enum { SET_SYSCALL_USER_DISPATCH = 59 }; /* Since Linux 5.11. */
  static const unsigned long default_action[4];
  static const long cpu_time[4] = {0, 0, 0, 20000};
  struct AssayCycle* cycle = (struct AssayCycle*)assay_read_memory_map(sizeof *cycle);
  if (cycle == NULL || cycle->map.has_shared ||
      ASSAY_CALL(rt_sigaction, SIGSEGV, default_action, NULL, 8) != 0 ||
      ASSAY_CALL(rt_sigaction, SIGSYS, default_action, NULL, 8) != 0 ||
      ASSAY_CALL(setitimer, ITIMER_VIRTUAL, cpu_time, NULL) != 0 ||
      ASSAY_CALL(munmap, cycle->map.clocks.begin,
                 cycle->map.clocks.end - cycle->map.clocks.begin) != 0 ||
      ASSAY_CALL(prctl, PR_SET_TSC, PR_TSC_SIGSEGV) != 0 ||
      ASSAY_CALL(prctl, SET_SYSCALL_USER_DISPATCH, 1, 0, 0, &cycle->forbids_calls) != 0) {
    ASSAY_CALL(exit_group, 0);
    __builtin_trap();
  }
  assay_cycle = cycle;
  cycle->forbids_calls = 1;
}

/* For a process without threads. It also returns in the copy, with false. */
static inline int assay_is_endless(void) {
  if (assay_awaits_signal()) {
    return 0;
  }
  int status = 0;
  const long copy = ASSAY_CALL(clone, 0);
  if (copy == 0) {
    assay_become_copy();
  }
  return copy > 0 && ASSAY_CALL(wait4, copy, &status, __WALL) == copy && WIFEXITED(status) &&
         WEXITSTATUS(status) == ASSAY_IS_ENDLESS;
}

#endif
