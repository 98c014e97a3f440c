/* The runtime's way to the kernel. It leaves the C library alone: a test may have replaced any of
   its functions, and one that runs before the library is set up cannot call it. */
#ifndef ASSAY_RUNTIME_KERNEL_H
#define ASSAY_RUNTIME_KERNEL_H

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>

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
  uint32_t status[64];
  status[LINKS] = 0;
  return ASSAY_CALL(statx, AT_FDCWD, "/proc/self/task", 0, WANTS_LINKS, status) != 0 ||
         status[LINKS] > 3;
}

#endif
