/* Linked into every executable of an instrumented build, with `--wrap=main`. When assay asks, the
   program stops before `main` and forks once for each test run, which saves loading it and running
   its static initialisers again. */
#include "server.h"

#include <unistd.h>

extern char** environ;
extern unsigned __assay_header[] __attribute__((visibility("hidden")));
int __real_main(int argc, char** argv, char** envp);
/* Unlike `fork`, no test mocks it, and it runs none of the program's handlers. */
extern pid_t _Fork(void) __attribute__((weak));

enum { REQUEST_CAPACITY = 1 << 20, MAX_ARGUMENTS = 1 << 16 };

/* Not from malloc: the program's heap is to look as it would without the server. */
struct Request {
  char text[REQUEST_CAPACITY];
  char* argv[MAX_ARGUMENTS + 1];
  int argc;
};

static volatile struct AssayHeader* const shared_header =
    (volatile struct AssayHeader*)__assay_header;
static int channel = -1;

/* assay knows a server by this text, which an optimiser would otherwise turn into code. */
static const volatile char name_of_channel[] = ASSAY_SERVER_VARIABLE "=";

/* Runs early, so that a program started by a static initialiser does not become the server. */
static void take_channel(void) {
  for (char** variable = environ; variable != NULL && *variable != NULL; ++variable) {
    const char* digit = assay_after(*variable, name_of_channel);
    if (digit != NULL) {
      channel = *digit - '0';
      ASSAY_CALL(fcntl, channel, F_SETFD, FD_CLOEXEC);
    }
    if (channel >= 0) {
      variable[0] = variable[1];
    }
  }
}

__attribute__((section(".init_array.00002"), used)) static void (*take_first)(void) = take_channel;

/* Children would share the position in a file that a static initialiser opened. */
static int has_open_files(void) {
  for (int descriptor = STDERR_FILENO + 1; descriptor < ASSAY_DESCRIPTORS_CHECKED; ++descriptor) {
    if (descriptor != channel && ASSAY_CALL(fcntl, descriptor, F_GETFD) >= 0) {
      return 1;
    }
  }
  return 0;
}

static void receive_request(struct Request* request) {
  const size_t size = assay_receive_request(channel, request->text, REQUEST_CAPACITY);
  request->argc = 0;
  for (size_t at = 1; at < size; ++at) {
    if (request->argc == MAX_ARGUMENTS) {
      assay_give_up();
    }
    if (request->text[at - 1] == 0) {
      request->argv[request->argc++] = request->text + at;
    }
  }
  request->argv[request->argc] = NULL;
}

/* Returns only in a child. */
static struct Request* serve(void) {
  struct Request* request = assay_map(NULL, sizeof *request, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (request == NULL || assay_has_threads() || has_open_files()) {
    assay_give_up();
  }
  assay_say_ready(channel, 0);
  do {
    receive_request(request);
    if (ASSAY_CALL(chdir, request->text + 1) != 0) {
      assay_give_up();
    }
  } while (
      !assay_part_ways(channel, request->text[0], _Fork != NULL ? _Fork() : fork(), shared_header));
  return request;
}

/* Addresses are fixed, so that a run can be repeated. This moves them as chance would: the heap by
   whole pages, if nothing has used it yet, and the stack with what the loader has left on it. */
static int run_in_layout(int argc, char** argv, char** envp) {
  enum { HEAP_STEP = 37 * 4096, STACK_STEP = 4096 + 80, LEFT_ON_STACK = 4 * 4096 };
  const long layout = shared_header->layout;
  volatile char* gap = __builtin_alloca(1 + (layout * STACK_STEP));
  if (layout != 0) {
    for (long at = -LEFT_ON_STACK; at < 0; ++at) {
      gap[at] = gap[at + (layout * STACK_STEP)];
    }
    ASSAY_CALL(brk, ASSAY_CALL(brk, 0) + (layout * HEAP_STEP));
  }
  const int status = __real_main(argc, argv, envp);
  *gap = 0; /* Or the compiler would leave it out. */
  return status;
}

__attribute__((used)) int __wrap_main(int argc, char** argv, char** envp) {
  if (channel < 0) {
    return run_in_layout(argc, argv, envp);
  }
  struct Request* request = serve();
  return run_in_layout(request->argc, request->argv, environ);
}
