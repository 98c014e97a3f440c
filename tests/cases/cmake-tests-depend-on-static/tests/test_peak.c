#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <setjmp.h>
#include <cmocka.h>
int peak_headroom(int);
static void quiet(void **s) { (void)s; assert_int_equal(peak_headroom(30), 70); }
static void loud(void **s) { (void)s; assert_int_equal(peak_headroom(95), 0); }
int main(void) {
  const struct CMUnitTest all[] = {cmocka_unit_test(quiet), cmocka_unit_test(loud)};
  return cmocka_run_group_tests(all, NULL, NULL);
}
