#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// With no argument, every test runs. Otherwise those do that the first argument lists, with commas.
static struct witness {
  const char* name;
  void (*run)(void);
  struct witness* next;
}* witnesses;
static int witness_failures;

#define WITNESS(suite, name)                                                      \
  static void suite##_##name(void);                                               \
  __attribute__((constructor)) static void add_##suite##_##name(void) {           \
    static struct witness test = {#suite "." #name, suite##_##name, NULL};        \
    struct witness** end = &witnesses;                                            \
    while (*end != NULL) end = &(*end)->next;                                     \
    *end = &test;                                                                 \
  }                                                                               \
  static void suite##_##name(void)

#define CHECK(holds) witness_check((holds) != 0, #holds, __FILE__, __LINE__)
#define REQUIRE(holds) if (!CHECK(holds)) return

__attribute__((unused)) static int witness_check(int holds, const char* code, const char* file,
                                                 int line) {
  if (!holds) {
    printf("%s:%d: FAILED: %s\n", file, line, code);
    ++witness_failures;
  }
  return holds;
}

__attribute__((unused)) static int is_text(const char* text, const char* expected) {
  return text != NULL && strcmp(text, expected) == 0;
}

__attribute__((unused)) static int is_near(double value, double expected, double share) {
  const double room = share * (expected < 0 ? -expected : expected);
  return value >= expected - room && value <= expected + room;
}

static int is_listed(const char* name, const char* list) {
  const size_t length = strlen(name);
  for (const char* at = list; (at = strstr(at, name)) != NULL; ++at) {
    if ((at == list || at[-1] == ',') && (at[length] == ',' || at[length] == '\0')) return 1;
  }
  return 0;
}

int main(int argc, char** argv) {
  for (const struct witness* test = witnesses; test != NULL; test = test->next) {
    if (argc < 2 || is_listed(test->name, argv[1])) test->run();
  }
  return witness_failures != 0;
}
