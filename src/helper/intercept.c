/* Preloaded into a build, this sends each start of a compiler through assay's shim, however the
   build names the compiler; and in a rehearsal, it keeps tests from running. Nothing here
   allocates, since it may run after vfork. */
#define _GNU_SOURCE
#include "shim_protocol.h"

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef int Exec(const char*, char* const[], char* const[]);
typedef int Spawn(pid_t*, const char*, const posix_spawn_file_actions_t*, const posix_spawnattr_t*,
                  char* const[], char* const[]);

static Exec* real_execve;
static Exec* real_execvpe;
static Spawn* real_spawn;
static Spawn* real_spawnp;

static void find_real_functions(void) {
  real_execve = (Exec*)dlsym(RTLD_NEXT, "execve");
  real_execvpe = (Exec*)dlsym(RTLD_NEXT, "execvpe");
  real_spawn = (Spawn*)dlsym(RTLD_NEXT, "posix_spawn");
  real_spawnp = (Spawn*)dlsym(RTLD_NEXT, "posix_spawnp");
}

/* Matches gcc, gcc-12, x86_64-linux-gnu-g++-12, clang++-19, and launchers such as ccache. */
static int is_compiler(const char* path) {
  static const char* const names[] = {"cc",      "c++",    "gcc",     "g++",    "clang",
                                      "clang++", "ccache", "sccache", "distcc", "icecc"};
  const char* slash = strrchr(path, '/');
  const char* name = slash == NULL ? path : slash + 1;
  size_t end = strlen(name);
  while (end > 0 && strchr("0123456789.-", name[end - 1]) != NULL) {
    --end;
  }
  size_t start = end;
  while (start > 0 && name[start - 1] != '-') {
    --start;
  }
  for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
    if (strlen(names[i]) == end - start && strncmp(name + start, names[i], end - start) == 0) {
      /* A search of the PATH tries many paths, and must see each wrong one fail. */
      return slash == NULL || access(path, X_OK) == 0;
    }
  }
  return 0;
}

static size_t count_words(char* const words[]) {
  size_t count = 0;
  while (words[count] != NULL) {
    ++count;
  }
  return count;
}

static int ends_with(const char* text, const char* ending) {
  return strlen(text) >= strlen(ending) &&
         strcmp(text + strlen(text) - strlen(ending), ending) == 0;
}

static int is_automake_driver(int argc, char** argv) {
  return argc > 2 && strcmp(argv[2], "--test-name") == 0 &&
         (ends_with(argv[1], "/test-driver") || ends_with(argv[1], "/tap-driver.sh"));
}

/* In a rehearsal: a program or a library that the build has made, unless that was to check the
 * compiler. */
static int must_not_run(const char* file, const char* helper) {
  const char* folder = getenv(ASSAY_REHEARSAL_VARIABLE);
  const int program = folder == NULL ? -1 : open(file, O_RDONLY | O_CLOEXEC);
  if (program < 0) {
    return 0;
  }
  char link[32];
  char path[PATH_MAX] = "";
  char magic[SELFMAG] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", program);
  const int is_known =
      readlink(link, path, sizeof path - 1) > 0 && read(program, magic, SELFMAG) == SELFMAG;
  close(program);
  return is_known && memcmp(magic, ELFMAG, SELFMAG) == 0 && strcmp(path, helper) != 0 &&
         strncmp(path, folder, strlen(folder)) == 0 && !ends_with(path, "/conftest") &&
         strstr(path, "/CMakeFiles/") == NULL && strstr(path, "/meson-private/") == NULL;
}

/* `words` has room for four. The log is named, since a test may start with another environment. */
static void write_stop_command(char* helper, char* words[]) {
  words[0] = helper;
  words[1] = "stop";
  words[2] = getenv(ASSAY_LOG_VARIABLE);
  words[3] = NULL;
}

/* Returns the program to start, and fills `words`, which has room for three more than `argv`. */
static const char* reroute(const char* path, char* const argv[], char* words[]) {
  const size_t count = count_words(argv);
  char* helper = getenv(ASSAY_HELPER_VARIABLE);
  size_t next = 0;
  if (real_spawnp == NULL) { /* Another library's constructor got here before ours. */
    find_real_functions();
  }
  /* Here too, since a static program would never load this library. */
  if (helper != NULL && count > 0 && strchr(path, '/') != NULL && must_not_run(path, helper)) {
    write_stop_command(helper, words);
    return helper;
  }
  if (helper != NULL && count > 0 && is_compiler(path)) {
    words[next++] = helper;
    words[next++] = "compile";
    words[next++] = (char*)path;
    path = helper;
  }
  for (size_t i = next == 0 ? 0 : 1; i <= count; ++i) {
    words[next++] = argv[i];
  }
  return path;
}

int execve(const char* path, char* const argv[], char* const envp[]) {
  char* words[count_words(argv) + 3];
  path = reroute(path, argv, words);
  return real_execve(path, words, envp);
}

int execvpe(const char* file, char* const argv[], char* const envp[]) {
  char* words[count_words(argv) + 3];
  file = reroute(file, argv, words);
  return real_execvpe(file, words, envp);
}

int execv(const char* path, char* const argv[]) {
  return execve(path, argv, environ);
}

int execvp(const char* file, char* const argv[]) {
  return execvpe(file, argv, environ);
}

int posix_spawn(pid_t* pid, const char* path, const posix_spawn_file_actions_t* file_actions,
                const posix_spawnattr_t* attrp, char* const argv[], char* const envp[]) {
  char* words[count_words(argv) + 3];
  path = reroute(path, argv, words);
  return real_spawn(pid, path, file_actions, attrp, words, envp);
}

int posix_spawnp(pid_t* pid, const char* file, const posix_spawn_file_actions_t* file_actions,
                 const posix_spawnattr_t* attrp, char* const argv[], char* const envp[]) {
  char* words[count_words(argv) + 3];
  file = reroute(file, argv, words);
  return real_spawnp(pid, file, file_actions, attrp, words, envp);
}

/* glibc gives a constructor the arguments of `main`. */
__attribute__((constructor)) static void start(int argc, char** argv) {
  find_real_functions();
  char* helper = getenv(ASSAY_HELPER_VARIABLE);
  if (helper == NULL || getenv(ASSAY_REHEARSAL_VARIABLE) == NULL) {
    return;
  }
  char* words[argc + 4];
  if (is_automake_driver(argc, argv)) {
    words[0] = helper;
    words[1] = "drive";
    for (int i = 1; i <= argc; ++i) {
      words[i + 1] = argv[i];
    }
    real_execve(helper, words, environ);
  } else if (must_not_run("/proc/self/exe", helper)) {
    write_stop_command(helper, words);
    real_execve(helper, words, environ);
  }
}

/* A rehearsal also loads this as an auditor (see rtld-audit(7)), for a test that opens a library of
   the build as Python's ctypes does. A wrapper of dlopen would change whose run path is searched.
 */
static int has_started;

unsigned la_version(unsigned version) {
  return version < LAV_CURRENT ? version : LAV_CURRENT;
}

/* NOLINTBEGIN(readability-non-const-parameter, readability-inconsistent-declaration-parameter-name)
 */
void la_preinit(uintptr_t* cookie) {
  (void)cookie;
  has_started = 1;
}

unsigned la_objopen(struct link_map* map, Lmid_t space, uintptr_t* cookie) {
  (void)space;
  (void)cookie;
  char* helper = getenv(ASSAY_HELPER_VARIABLE);
  if (has_started && helper != NULL && must_not_run(map->l_name, helper)) {
    char* words[4];
    write_stop_command(helper, words);
    real_execve(helper, words, environ);
  }
  return 0;
}
/* NOLINTEND(readability-non-const-parameter, readability-inconsistent-declaration-parameter-name)
 */
