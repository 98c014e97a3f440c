/* Makes the system call that its arguments name, and prints "ok" or the error. It is linked
   statically, so nothing but the kernel stands between it and the machine. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <mqueue.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>

/* A path is a Unix socket's, "@name" an abstract one's, and a number a port of the loopback. */
static int reach(const char* where, int listens) {
  struct sockaddr_un local = {.sun_family = AF_UNIX};
  struct sockaddr_in port = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const int is_port = where[0] != '/' && where[0] != '@';
  snprintf(local.sun_path, sizeof local.sun_path, "%s", where);
  local.sun_path[0] = where[0] == '@' ? '\0' : '/';
  port.sin_port = htons((uint16_t)strtol(where, NULL, 10));
  struct sockaddr* address = is_port ? (struct sockaddr*)&port : (struct sockaddr*)&local;
  socklen_t size = is_port ? sizeof port : sizeof local;
  const int server = socket(address->sa_family, SOCK_STREAM, 0);
  const int yes = 1;
  setsockopt(server, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  if (listens && (bind(server, address, size) != 0 || listen(server, 1) != 0 ||
                  getsockname(server, address, &size) != 0)) {
    return -1;
  }
  if (where[0] == '/' && strcmp(local.sun_path, where) != 0) {
    errno = EBADMSG;
    return -1;
  }
  usleep(listens ? 20000 : 0); /* So that two who run at once would meet. */
  return connect(socket(address->sa_family, SOCK_STREAM, 0), address, size);
}

static void* open_often(void* path) {
  for (int round = 0; round < 200; ++round) {
    const int file = open(path, O_RDWR);
    struct stat status;
    if (file < 0 || stat("/bin/sh", &status) != 0) {
      return path;
    }
    close(file);
  }
  return NULL;
}

static void ignore(int signal) {
  (void)signal;
}

/* Without SA_RESTART. */
static void start_timer(void) {
  const struct sigaction action = {.sa_handler = ignore};
  sigaction(SIGALRM, &action, NULL);
  ualarm(500, 500);
}

static int open_until_interrupted(const char* pipe) {
  start_timer();
  return open(pipe, O_RDONLY);
}

/* As LeakSanitizer and debuggers do, of a child that has inherited a handler. */
static int trace_child(void) {
  start_timer();
  ualarm(0, 0);
  const pid_t child = fork();
  if (child == 0) {
    _exit((int)sleep(300));
  }
  usleep(20000);
  const int result = (int)ptrace(PTRACE_SEIZE, child, 0, 0);
  kill(child, SIGKILL);
  return result;
}

/* A child's end is a signal that this process ignores. */
static int wait_past_child(void) {
  struct epoll_event event;
  start_timer();
  ualarm(0, 0);
  if (fork() == 0) {
    _exit(usleep(10000));
  }
  return epoll_wait(epoll_create1(0), &event, 1, 100);
}

static int look_for_debugger(void) {
  char status[4096] = "";
  start_timer();
  errno = EBUSY;
  return read(open("/proc/self/status", O_RDONLY), status, sizeof status - 1) > 0 &&
                 strstr(status, "\nTracerPid:\t0\n") != NULL
             ? 0
             : -1;
}

static int open_while_told_to_end(char* path) {
  const struct sigaction action = {.sa_handler = ignore};
  pthread_t thread;
  void* failure = NULL;
  sigaction(SIGINT, &action, NULL);
  pthread_create(&thread, NULL, open_often, path);
  while (pthread_tryjoin_np(thread, &failure) != 0) {
    pthread_kill(thread, SIGINT);
    usleep(200);
  }
  return failure == NULL ? 0 : -1;
}

/* From threads, while a timer's signals rain on them. */
static int open_under_stress(char* path) {
  pthread_t threads[4];
  void* failure = NULL;
  start_timer();
  for (int index = 0; index < 4; ++index) {
    pthread_create(&threads[index], NULL, open_often, path);
  }
  for (int index = 0; index < 4 && failure == NULL; ++index) {
    pthread_join(threads[index], &failure);
  }
  return failure == NULL ? 0 : -1;
}

static int call(const char* name, char* argument) {
  const int number = (int)strtol(argument, NULL, 10);
  const struct rlimit none = {0, 0};
#define ON(word, expression)                                                                       \
  if (strcmp(name, word) == 0) {                                                                   \
    return (int)(expression);                                                                      \
  }
  ON("truncate", truncate(argument, 0))
  ON("open-to-truncate", open(argument, O_RDONLY | O_TRUNC))
  ON("fchmod", fchmod(open(argument, O_RDONLY), 0))
  ON("futimens", futimens(open(argument, O_RDONLY), NULL))
  ON("setxattr", setxattr(argument, "user.harm", "", 0, 0))
  ON("tmpfile", tmpfile() == NULL ? -1 : 0)
  ON("stress", open_under_stress(argument))
  ON("block", open_until_interrupted(argument))
  ON("trace", trace_child())
  ON("wait", wait_past_child())
  ON("debugger", look_for_debugger())
  ON("terminate", open_while_told_to_end(argument))
  ON("sigqueue", sigqueue(number, SIGKILL, (union sigval){0}))
  ON("tgkill", tgkill(number, number, SIGKILL))
  ON("prlimit", prlimit(number, RLIMIT_NOFILE, &none, NULL))
  ON("connect", reach(argument, 0))
  ON("serve", reach(argument, 1))
  ON("shmget", shmget(number, 64, IPC_CREAT | IPC_EXCL | 0600))
  ON("shmctl", shmctl(number, IPC_RMID, NULL))
  ON("mq_unlink", mq_unlink(argument))
  errno = ENOSYS;
  return -1;
}

int main(int argc, char** argv) {
  const int result = argc == 3 ? call(argv[1], argv[2]) : -1;
  puts(result < 0 ? strerror(errno) : "ok");
  return result < 0;
}
