/* The runtime's way to the kernel. It leaves the C library alone: a test may have replaced any of
   its functions, and one that runs before the library is set up cannot call it. */
#ifndef ASSAY_RUNTIME_KERNEL_H
#define ASSAY_RUNTIME_KERNEL_H

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>

/* An error is returned as its negative number, and `errno` stays as it is. */
static inline long assay_call(long number, long a, long b, long c, long d, long e, long f) {
#ifdef __x86_64__
  register long r10 __asm__("r10") = d;
  register long r8 __asm__("r8") = e;
  register long r9 __asm__("r9") = f;
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                   : "rcx", "r11", "memory");
  return number;
#else
  extern long syscall(long, ...);
  const int saved_errno = errno;
  const long result = syscall(number, a, b, c, d, e, f);
  const long answer = result == -1 ? -errno : result;
  errno = saved_errno;
  return answer;
#endif
}

#define ASSAY_CALL(name, ...) ASSAY_CALL_WITH(SYS_##name, __VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define ASSAY_CALL_WITH(number, a, b, c, d, e, f, ...)                                             \
  assay_call(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

/* Null unless `text` starts with `prefix`. */
static inline const char* assay_after(const char* text, const volatile char* prefix) {
  while (*prefix != 0 && *text == *prefix) {
    ++text;
    ++prefix;
  }
  return *prefix == 0 ? text : 0;
}

/* For reading and writing. Null if it fails. */
static inline void* assay_map(void* place, long size, int flags, long file, long offset) {
  enum { LAST_ERROR = 4095 };
#ifdef SYS_mmap2
  const long result =
      ASSAY_CALL(mmap2, place, size, PROT_READ | PROT_WRITE, flags, file, offset / 4096);
#else
  const long result = ASSAY_CALL(mmap, place, size, PROT_READ | PROT_WRITE, flags, file, offset);
#endif
  return result < 0 && result >= -LAST_ERROR ? 0 : (void*)result; /* NOLINT(*-int-to-ptr) */
}

/* The folder has two links of its own, and one for each thread. In doubt, the answer is yes. */
static inline int assay_has_threads(void) {
  enum { WANTS_LINKS = 4, LINKS = 4 }; /* STATX_NLINK, and where `stx_nlink` is. */
  static uint32_t status[64];          /* Threads that race for it all find several links. */
  status[LINKS] = 4;
  return ASSAY_CALL(statx, AT_FDCWD, "/proc/self/task", 0, WANTS_LINKS, status) != 0 ||
         status[LINKS] > 3;
}

static inline int assay_has_children(void) {
  return ASSAY_CALL(waitid, P_ALL, 0, 0, WEXITED | WNOHANG | WNOWAIT | __WALL) != -ECHILD;
}

/* In doubt, the answer is yes. */
static inline int assay_has_timer(void) {
  for (int kind = ITIMER_REAL; kind <= ITIMER_PROF; ++kind) {
    long timer[4] = {0, 0, 0, 0}; /* The interval, and the time left. */
    ASSAY_CALL(getitimer, kind, timer);
    if (timer[2] != 0 || timer[3] != 0) {
      return 1;
    }
  }
  /* It lists those of timer_create. */
  const long file = ASSAY_CALL(openat, AT_FDCWD, "/proc/self/timers", O_RDONLY | O_CLOEXEC);
  char first = 0;
  const long count = ASSAY_CALL(read, file, &first, sizeof first);
  ASSAY_CALL(close, file);
  return count != 0;
}

/* For a process without threads. A mutant may read what earlier calls have left on the stack, and
   is to find the same there whether or not `work` has run. Other processors do without `work`. */
static inline void assay_on_other_stack(void (*work)(void)) {
#ifdef __x86_64__
  static char stack[1 << 15] __attribute__((aligned(16)));
  char* top = stack + sizeof stack - 16;
  __asm__ volatile("mov %%rsp, (%1); mov %1, %%rsp; call *%0; mov (%%rsp), %%rsp"
                   : "+a"(work), "+c"(top)
                   :
                   : "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "xmm0", "xmm1", "xmm2", "xmm3",
                     "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12",
                     "xmm13", "xmm14", "xmm15", "cc", "memory");
#else
  (void)work;
#endif
}

#endif
