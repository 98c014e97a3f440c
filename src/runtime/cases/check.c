/* Check can choose a `TCase`, but not one of its tests. So a test that is not chosen is never
   added. To list them, it runs empty ones of the same names, so that the program's own filters
   apply. */
#include "choice.h"

struct Test {
  const char* name;
  void (*body)(int);
  const char* file;
  int line;
};

void srunner_print(void* runner, int mode) ASSAY_IF_LINKED;
void __real_srunner_run_all(void* runner, int mode) ASSAY_IF_LINKED;
void __real_srunner_run(void* runner, const char* suite, const char* group,
                        int mode) ASSAY_IF_LINKED;
void __real_srunner_run_tagged(void* runner, const char* suite, const char* group, const char* with,
                               const char* without, int mode) ASSAY_IF_LINKED;
void __real__tcase_add_test(void* group, const struct Test* test, long signal, long status,
                            long first, long end, long more) ASSAY_IF_LINKED;

static void do_nothing(int turn) {
  (void)turn;
}

void __wrap__tcase_add_test(void* group, const struct Test* test, long signal, long status,
                            long first, long end, long more) {
  /* Before 0.13 a function and its name come where the test and a signal do now. All of those
     tests run, and the program is not split. */
  const int is_old = (unsigned)signal > 128;
  if (is_old || assay_is_chosen(test->name)) {
    __real__tcase_add_test(group, test, signal, status, first, end, more);
  } else if (assay_mode() == ASSAY_LIST && (int)first < (int)end) {
    struct Test* empty = assay_map(NULL, sizeof *empty, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *empty = (struct Test){test->name, do_nothing, test->file, test->line};
    assay_log("listed", test->name);
    __real__tcase_add_test(group, empty, 0, 0, 0, 1, 0);
  }
}

/* In no other mode does it name the tests that pass. */
static void print_results(void* runner) {
  enum { VERBOSE = 3 };
  if (assay_mode() != ASSAY_UNASKED) {
    srunner_print(runner, VERBOSE);
  }
}

void __wrap_srunner_run_all(void* runner, int mode) {
  __real_srunner_run_all(runner, mode);
  print_results(runner);
}

void __wrap_srunner_run(void* runner, const char* suite, const char* group, int mode) {
  __real_srunner_run(runner, suite, group, mode);
  print_results(runner);
}

void __wrap_srunner_run_tagged(void* runner, const char* suite, const char* group, const char* with,
                               const char* without, int mode) {
  __real_srunner_run_tagged(runner, suite, group, with, without, mode);
  print_results(runner);
}
