/* CMocka takes each group as an array. To list the cases, it runs empty ones of the same names,
   so that the program's own filters apply. */
#include "choice.h"

struct Case {
  const char* name;
  void (*test)(void**);
  void* fixture[3]; /* Its set-up, its tear-down and its initial state. */
};

int __real__cmocka_run_group_tests(const char* group, const struct Case* cases, size_t count,
                                   void* set_up, void* tear_down) ASSAY_IF_LINKED;

static void do_nothing(void** state) {
  (void)state;
}

int __wrap__cmocka_run_group_tests(const char* group, const struct Case* cases, size_t count,
                                   void* set_up, void* tear_down) {
  const int lists = assay_mode() == ASSAY_LIST;
  if (!lists && assay_mode() != ASSAY_SOME) {
    return __real__cmocka_run_group_tests(group, cases, count, set_up, tear_down);
  }
  struct Case* chosen = __builtin_alloca((count + 1) * sizeof *chosen);
  size_t taken = 0;
  for (size_t i = 0; i < count; ++i) {
    if (cases[i].name != NULL && lists) {
      assay_log("listed", cases[i].name);
      chosen[taken++] = (struct Case){cases[i].name, do_nothing, {NULL, NULL, NULL}};
    } else if (cases[i].name != NULL && assay_is_chosen(cases[i].name)) {
      chosen[taken++] = cases[i];
    }
  }
  return taken == 0 ? 0
                    : __real__cmocka_run_group_tests(group, chosen, taken, lists ? NULL : set_up,
                                                     lists ? NULL : tear_down);
}
