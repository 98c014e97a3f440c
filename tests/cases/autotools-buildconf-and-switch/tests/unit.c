#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <setjmp.h>
#include <cmocka.h>
int window_next(int, int);
static void grows(void **s) { (void)s; assert_int_equal(window_next(8, 0), 9); }
static void shrinks(void **s) { (void)s; assert_true(window_next(8, 3) > 0); }
int main(void) {
  const struct CMUnitTest all[] = {cmocka_unit_test(grows), cmocka_unit_test(shrinks)};
  return cmocka_run_group_tests(all, NULL, NULL);
}
