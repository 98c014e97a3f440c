/* The runtime for a 32-bit ARM with no operating system and no C library. It reaches the state file
   by semihosting: it reads it once, and writes each change at once, since a program may end or
   crash at any time. */
#include "protocol.h"

#include <stddef.h>

#ifndef ASSAY_POINTS
#define ASSAY_POINTS 1
#define ASSAY_STATE_FOLDER "/nonexistent"
#endif

enum Operation {
  OPEN = 0x01,
  CLOSE = 0x02,
  WRITE = 0x05,
  READ = 0x06,
  SEEK = 0x0a,
  CLOCK = 0x10,
  EXIT = 0x18
};

enum { TO_UPDATE = 3, RUN_TIME_ERROR = 0x20023, LOADED = 0x41535359 };

/* Start-up code clears memory, and may have hooks itself. Whichever way it goes, it ends by
   clearing one of the two marks, and all is then read again. */
static volatile struct {
  uint32_t first_mark;
  intptr_t file;
  uint64_t next_report; /* Of the steps. */
  struct AssayHeader header;
  unsigned char points[ASSAY_POINTS];
  uint32_t last_mark;
} table;

static intptr_t ask_host(enum Operation operation, intptr_t argument) {
#ifdef __arm__
  register intptr_t result __asm__("r0") = operation;
  register intptr_t given __asm__("r1") = argument;
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
  __asm__ volatile("bkpt 0xab" : "+r"(result) : "r"(given) : "memory");
#elif defined(__thumb__)
  __asm__ volatile("svc 0xab" : "+r"(result) : "r"(given) : "memory", "lr");
#else
  __asm__ volatile("svc 0x123456" : "+r"(result) : "r"(given) : "memory", "lr");
#endif
  return result;
#else
  return operation + argument;
#endif
}

static intptr_t ask_with(enum Operation operation, intptr_t first, intptr_t second,
                         intptr_t third) {
  const volatile intptr_t block[3] = {first, second, third};
  return ask_host(operation, (intptr_t)block);
}

static void transfer(enum Operation operation, size_t offset, volatile void* memory, size_t size) {
  if (table.file >= 0) {
    ask_with(SEEK, table.file, (intptr_t)offset, 0);
    ask_with(operation, table.file, (intptr_t)memory, (intptr_t)size);
  }
}

static void write_header(void) {
  transfer(WRITE, 0, &table.header, sizeof table.header);
}

#define OPEN_STATE(name)                                                                           \
  ask_with(OPEN, (intptr_t)(ASSAY_STATE_FOLDER name), TO_UPDATE, sizeof ASSAY_STATE_FOLDER name - 1)

__attribute__((noinline, cold)) static void load(void) {
  if (table.first_mark == LOADED) {
    ask_with(CLOSE, table.file, 0, 0);
  }
  table.file = OPEN_STATE("/" ASSAY_STATE_OF_TESTS);
  if (table.file < 0) {
    table.file = OPEN_STATE("/shared/" ASSAY_STATE_OF_BUILD);
  }
  transfer(READ, 0, &table.header, sizeof table.header);
  transfer(READ, ASSAY_HEADER_SIZE, table.points, sizeof table.points);
  table.header.attached = 1;
  write_header();
  table.next_report = 0;
  table.first_mark = table.last_mark = LOADED;
}

static void see_that_it_is_loaded(void) {
  if (table.first_mark != LOADED || table.last_mark != LOADED) {
    load();
  }
}

static void set_point(int point, unsigned char state) {
  table.points[point] = state;
  transfer(WRITE, ASSAY_HEADER_SIZE + (size_t)point, &table.points[point], 1);
}

static void end_with_failure(void) {
  write_header();
  ask_host(EXIT, RUN_TIME_ERROR);
}

int __assay_state(int point) {
  see_that_it_is_loaded();
  return table.points[point];
}

int __assay_hit(int point, int differs) {
  const int state = __assay_state(point);
  if (state == ASSAY_POINT_UNREACHED || state == ASSAY_POINT_REACHED) {
    if (differs || state == ASSAY_POINT_UNREACHED) {
      set_point(point, differs ? ASSAY_POINT_OFF : ASSAY_POINT_REACHED);
    }
    return 0;
  }
  if (state == ASSAY_POINT_AWAITED) {
    set_point(point, ASSAY_POINT_ON);
  }
  if (state != ASSAY_POINT_OFF && !table.header.mutant_ran) {
    table.header.mutant_ran = 1;
    write_header();
  }
  if (state == ASSAY_POINT_ABORT) {
    end_with_failure();
  }
  return state != ASSAY_POINT_OFF;
}

/* The host counts hundredths of a second. 2^23 nanoseconds are a little less, and need no division,
   which would call a library. */
static int has_time_left(void) {
  return (uint64_t)ask_host(CLOCK, 0) < table.header.cpu_nanoseconds >> 23;
}

/* The count that assay finds is at most an eighth too low. */
int __assay_step(int calls_every_time) {
  (void)calls_every_time;
  see_that_it_is_loaded();
  const uint64_t steps = ++table.header.steps;
  if (steps >= table.next_report) {
    table.next_report = steps + (steps >> 3);
    write_header();
    /* A limit of 0 wraps around to the largest number. */
    if (steps > table.header.step_budget - 1 && !has_time_left()) {
      table.header.out_of_steps = 1;
      end_with_failure();
    }
  }
  return 0;
}
