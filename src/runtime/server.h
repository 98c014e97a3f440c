/* What a fork server does with its channel, before `main` or at a stop. See protocol.h. */
#ifndef ASSAY_RUNTIME_SERVER_H
#define ASSAY_RUNTIME_SERVER_H

#include "kernel.h"
#include "protocol.h"

#include <signal.h>
#include <stddef.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { ASSAY_DESCRIPTORS_CHECKED = 64 };

/* assay then starts the program in the usual way. No exit status could say that no test has run. */
__attribute__((noreturn)) static inline void assay_give_up(void) {
  ASSAY_CALL(kill, ASSAY_CALL(getpid, 0), SIGKILL);
  __builtin_trap();
}

static inline void assay_receive(int channel, void* buffer, size_t size) {
  char* next = buffer;
  while (size > 0) {
    const long count = ASSAY_CALL(read, channel, next, size);
    if (count > 0) {
      next += count;
      size -= (size_t)count;
    } else if (count != -EINTR) {
      assay_give_up();
    }
  }
}

static inline void assay_reply(int channel, const void* message, size_t size) {
  if (ASSAY_CALL(write, channel, message, size) != (long)size) {
    assay_give_up();
  }
}

static inline void assay_say_ready(int channel, uint32_t point) {
  const struct AssayReady ready = {ASSAY_SERVER_READY, point};
  assay_reply(channel, &ready, sizeof ready);
}

/* Returns its size. */
static inline size_t assay_receive_request(int channel, char* text, size_t capacity) {
  uint32_t size = 0;
  assay_receive(channel, &size, sizeof size);
  if (size == 0 || size > capacity) {
    assay_give_up();
  }
  assay_receive(channel, text, size);
  return size;
}

static inline void assay_report_on(int channel, long child) {
  struct rusage usage;
  struct AssayExit ending = {0, 0};
  usage.ru_maxrss = 0;
  for (long ended = 0; ended != child;) {
    ended = ASSAY_CALL(wait4, child, &ending.status, __WALL, &usage);
    if (ended < 0 && ended != -EINTR) {
      assay_give_up();
    }
  }
  ending.peak_kilobytes = (int32_t)usage.ru_maxrss;
  assay_reply(channel, &ending, sizeof ending);
}

/* For both sides of the fork that answers a request. True in the child. */
static inline int assay_part_ways(int channel, char kind, long child,
                                  volatile struct AssayHeader* header) {
  if (child < 0 || (child > 0 && kind == ASSAY_LEAD)) {
    assay_give_up();
  }
  if (child > 0) {
    assay_report_on(channel, child);
    return 0;
  }
  const int32_t id = (int32_t)ASSAY_CALL(getpid, 0);
  ASSAY_CALL(setpgid, 0, 0);
  assay_reply(channel, &id, sizeof id);
  if (kind == ASSAY_LEAD) {
    header->leader = id;
    if (channel == ASSAY_LEADER_CHANNEL) {
      return 1;
    }
    ASSAY_CALL(dup3, channel, ASSAY_LEADER_CHANNEL, O_CLOEXEC);
  }
  ASSAY_CALL(close, channel);
  return 1;
}

#endif
