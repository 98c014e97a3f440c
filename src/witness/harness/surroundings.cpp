#include "surroundings.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <vector>

namespace assay_harness {
namespace {

unsigned variation = 0;
long readings = 0;
bool read_outside = false;

/// Every reading moves the clock on, by more in each variation.
timespec false_time() {
  constexpr long start = 1'700'000'000;
  constexpr long odd_stretch = (37 * 86'400) + (5 * 3600) + (7 * 60) + 11;
  const long stretches = variation * (++readings % 1000);
  return {start + (stretches * odd_stretch), (stretches * 123'456'789) % 1'000'000'000};
}

long false_chance() {
  read_outside = true;
  return 1;
}

} // namespace

void cut_off() {
  const std::vector<unsigned> forbidden{
      SYS_openat,  SYS_unlinkat,  SYS_mkdirat,         SYS_renameat2, SYS_faccessat, SYS_socket,
      SYS_execve,  SYS_getrandom, SYS_getcwd,          SYS_chdir,     SYS_uname,     SYS_getuid,
      SYS_geteuid, SYS_nanosleep, SYS_clock_nanosleep, SYS_ppoll,     SYS_pselect6,  SYS_wait4,
#ifdef SYS_open
      SYS_open,    SYS_creat,     SYS_unlink,          SYS_mkdir,     SYS_rmdir,     SYS_rename,
      SYS_access,  SYS_poll,      SYS_select,          SYS_pause,
#endif
  };
  std::vector<sock_filter> filter{{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)}};
  for (const unsigned call : forbidden) {
    filter.push_back({BPF_JMP | BPF_JEQ | BPF_K, 0, 1, call});
    filter.push_back({BPF_RET | BPF_K, 0, 0, SECCOMP_RET_KILL_PROCESS});
  }
  filter.push_back({BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW});
  const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
  // Failure is harmless: this is not the sandbox, and the repeated runs also look for such calls.
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

void begin_variation(unsigned number) {
  variation = number;
  readings = 0;
  read_outside = false;
}

void soil_stack() {
  constexpr std::size_t size = 1 << 14;
  void* area = __builtin_alloca(size);
  std::memset(area, static_cast<int>(variation * 85 % 256), size);
  __asm__ volatile("" : : "r"(area) : "memory");
}

bool has_read_outside() {
  return read_outside;
}

} // namespace assay_harness

// These take the place of the C library's.
extern "C" {

int clock_gettime(clockid_t /*clock*/, timespec* now) noexcept {
  *now = assay_harness::false_time();
  return 0;
}

int gettimeofday(timeval* now, void* /*zone*/) noexcept {
  const timespec time = assay_harness::false_time();
  *now = {time.tv_sec, time.tv_nsec / 1000};
  return 0;
}

time_t time(time_t* place) noexcept {
  const time_t now = assay_harness::false_time().tv_sec;
  return place != nullptr ? *place = now : now;
}

clock_t clock() noexcept {
  return assay_harness::false_time().tv_nsec;
}

int rand() noexcept {
  return static_cast<int>(assay_harness::false_chance());
}

long random() noexcept {
  return assay_harness::false_chance();
}

char* getenv(const char* name) noexcept {
  const std::size_t length = std::strlen(name);
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    if (std::strncmp(*entry, name, length) == 0 && (*entry)[length] == '=') {
      assay_harness::read_outside = true;
      return *entry + length + 1;
    }
  }
  return nullptr;
}

/// Nobody reads the report, and it is slow to make.
void __asan_on_error() {
  _exit(1);
}
}

#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE >= 12
// An ordinary build lacks libstdc++'s assertions, so a failed one must not count as a crash.
namespace std {
// NOLINTNEXTLINE(bugprone-std-namespace-modification)
void __glibcxx_assert_fail(const char* /*file*/, int /*line*/, const char* /*function*/,
                           const char* /*condition*/) noexcept {
  _exit(1);
}
} // namespace std
#endif
