#include "unity.h"

#include <stdio.h>

struct State Unity = {"tests/cases.c"};

static void leave(const char* outcome, const char* message, unsigned long line) {
  printf("%s:%lu:%s:%s: %s\n", Unity.file, line, Unity.name, outcome, message);
  Unity.has_spoken = 1;
  longjmp(Unity.frame, 1);
}

void UnityFail(const char* message, unsigned long line) { ++Unity.failures; leave("FAIL", message, line); }
void UnityIgnore(const char* message, unsigned long line) { leave("IGNORE", message, line); }

void UnityConcludeTest(void) {
  if (!Unity.has_spoken) printf("%s:1:%s:PASS\n", Unity.file, Unity.name);
  Unity.has_spoken = 0;
  ++Unity.count;
}

void UnityTestRunner(Step set_up, Step test, Step tear_down, const char* title, const char* group,
                     const char* name, const char* file, unsigned line) {
  Unity.name = title;
  if (!setjmp(Unity.frame)) { set_up(); test(); }
  if (!setjmp(Unity.frame)) tear_down();
  Unity.has_spoken = 0;
  ++Unity.count;
}

void UnityDefaultTestRun(Step test, const char* name, int line) {
  Unity.name = name;
  if (!setjmp(Unity.frame)) { setUp(); test(); }
  if (!setjmp(Unity.frame)) tearDown();
  UnityConcludeTest();
}

int UnityEnd(void) {
  printf("%d Tests %d Failures 0 Ignored\n", Unity.count, Unity.failures);
  return Unity.failures;
}
