/* Linked into every executable of an instrumented build, with `--wrap=main`. When assay asks, the
   program stops before `main` and forks once for each test run, which saves loading it and running
   its static initialisers again. */
#include "protocol.h"
#include "threads.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;
int __real_main(int argc, char** argv, char** envp);

enum { REQUEST_CAPACITY = 1 << 20, MAX_ARGUMENTS = 1 << 16, DESCRIPTORS_CHECKED = 64 };

/* Not from malloc: the program's heap is to look as it would without the server. */
struct Request {
  char text[REQUEST_CAPACITY];
  char* argv[MAX_ARGUMENTS + 1];
  int argc;
};

static int channel = -1;

/* Runs early, so that a program started by a static initialiser does not become the server. */
static void take_channel(void) {
  const char* number = getenv(ASSAY_SERVER_VARIABLE);
  if (number != NULL) {
    channel = (int)strtol(number, NULL, 10);
    fcntl(channel, F_SETFD, FD_CLOEXEC);
    unsetenv(ASSAY_SERVER_VARIABLE);
  }
}

__attribute__((section(".init_array.00002"), used)) static void (*take_first)(void) = take_channel;

static void receive(void* buffer, size_t size) {
  char* next = buffer;
  while (size > 0) {
    const ssize_t count = read(channel, next, size);
    if (count > 0) {
      next += count;
      size -= (size_t)count;
    } else if (count == 0 || errno != EINTR) {
      _exit(0);
    }
  }
}

static void reply(const void* message, size_t size) {
  if (write(channel, message, size) != (ssize_t)size) {
    _exit(0);
  }
}

/* Children would share the position in a file that a static initialiser opened. */
static int has_open_files(void) {
  for (int descriptor = STDERR_FILENO + 1; descriptor < DESCRIPTORS_CHECKED; ++descriptor) {
    if (descriptor != channel && fcntl(descriptor, F_GETFD) != -1) {
      return 1;
    }
  }
  return 0;
}

static void receive_request(struct Request* request) {
  uint32_t size = 0;
  receive(&size, sizeof size);
  if (size > REQUEST_CAPACITY) {
    _exit(0);
  }
  receive(request->text, size);
  request->argc = 0;
  for (size_t at = strlen(request->text) + 1; at < size; at += strlen(request->text + at) + 1) {
    if (request->argc == MAX_ARGUMENTS) {
      _exit(0);
    }
    request->argv[request->argc++] = request->text + at;
  }
  request->argv[request->argc] = NULL;
}

static void report_on(pid_t child) {
  const int32_t id = child;
  struct rusage usage;
  struct AssayExit ending = {0, 0};
  setpgid(child, child);
  reply(&id, sizeof id);
  while (wait4(child, &ending.status, 0, &usage) < 0) {
    if (errno != EINTR) {
      _exit(0);
    }
  }
  ending.peak_kilobytes = (int32_t)usage.ru_maxrss;
  reply(&ending, sizeof ending);
}

/* Returns only in a child. If the server gives up, assay starts the program in the usual way. */
static struct Request* serve(void) {
  const int32_t ready = ASSAY_SERVER_READY;
  struct Request* request =
      mmap(NULL, sizeof *request, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (request == MAP_FAILED || assay_has_threads() || has_open_files()) {
    _exit(0);
  }
  reply(&ready, sizeof ready);
  for (;;) {
    receive_request(request);
    const pid_t child = chdir(request->text) == 0 ? fork() : -1;
    if (child < 0) {
      _exit(0);
    }
    if (child == 0) {
      close(channel);
      setpgid(0, 0);
      return request;
    }
    report_on(child);
  }
}

__attribute__((used)) int __wrap_main(int argc, char** argv, char** envp) {
  if (channel < 0) {
    return __real_main(argc, argv, envp);
  }
  const int saved_errno = errno;
  struct Request* request = serve();
  errno = saved_errno;
  return __real_main(request->argc, request->argv, environ);
}
