/* Unity starts a case in one of three ways: by `RUN_TEST`, by a fixture's `RUN_TEST_CASE`, or in a
   runner that its script has generated, as Ceedling's are. The last shows only by its `setUp`. */
#include "choice.h"

typedef void (*Step)(void);

/* The rest of it depends on the configuration. */
extern struct UnityState {
  const char* file;
  const char* current_test;
} Unity ASSAY_IF_LINKED;

void UnityIgnore(const char* message, unsigned long line) ASSAY_IF_LINKED;
void __real_setUp(void) ASSAY_IF_LINKED;
void __real_tearDown(void) ASSAY_IF_LINKED;
void __real_UnityDefaultTestRun(Step test, const char* name, int line) ASSAY_IF_LINKED;
void __real_UnityIgnoreTest(const char* title, const char* group, const char* name) ASSAY_IF_LINKED;
void __real_UnityTestRunner(Step set_up, Step test, Step tear_down, const char* title,
                            const char* group, const char* name, const char* file,
                            unsigned line) ASSAY_IF_LINKED;

static int has_own_runner;
static int is_in_own_runner;
static const char* running;
static Step fixture_set_up;

static void begin(const char* name) {
  running = name;
  assay_log("began", name);
}

static void end(void) {
  if (running != NULL) {
    assay_log("passed", running); /* Unless Unity has printed otherwise. */
  }
  running = NULL;
}

static int is_to_run(const char* name) {
  if (assay_mode() == ASSAY_LIST) {
    assay_log("listed", name);
  }
  return assay_is_chosen(name);
}

void __wrap_UnityDefaultTestRun(Step test, const char* name, int line) {
  has_own_runner = 1;
  if (is_in_own_runner) { /* A case that runs others is one case. */
    __real_UnityDefaultTestRun(test, name, line);
  } else if (is_to_run(name)) {
    is_in_own_runner = 1;
    begin(name);
    __real_UnityDefaultTestRun(test, name, line);
    end();
    is_in_own_runner = 0;
  }
}

static const char* fixture_title;

static void do_nothing(void) {}

/* Only a case that the program's own filters let through gets here. */
static void set_up_fixture(void) {
  if (is_to_run(fixture_title)) {
    begin(fixture_title);
    fixture_set_up();
  }
}

void __wrap_UnityTestRunner(Step set_up, Step test, Step tear_down, const char* title,
                            const char* group, const char* name, const char* file, unsigned line) {
  const int lists = assay_mode() == ASSAY_LIST;
  has_own_runner = 1;
  if (lists || assay_is_chosen(title)) {
    fixture_title = title;
    fixture_set_up = set_up;
    __real_UnityTestRunner(set_up_fixture, lists ? do_nothing : test,
                           lists ? do_nothing : tear_down, title, group, name, file, line);
    end();
  }
}

void __wrap_UnityIgnoreTest(const char* title, const char* group, const char* name) {
  if (assay_mode() == ASSAY_LIST) {
    assay_log("disabled", title);
  }
  __real_UnityIgnoreTest(title, group, name);
}

static int is_in_generated_runner(void) {
  return !has_own_runner && &Unity != NULL && Unity.current_test != NULL;
}

void __wrap_setUp(void) {
  if (is_in_generated_runner()) {
    if (is_to_run(Unity.current_test)) {
      begin(Unity.current_test);
    } else {
      UnityIgnore("not chosen", 0); /* It jumps past the case. */
    }
  }
  __real_setUp();
}

void __wrap_tearDown(void) {
  if (is_in_generated_runner()) {
    if (!assay_is_chosen(Unity.current_test)) {
      return;
    }
    end();
  }
  __real_tearDown();
}
