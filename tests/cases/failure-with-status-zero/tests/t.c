#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <setjmp.h>
#include <cmocka.h>
void record(int); int reading(void), tariff(int), overdue(int);
static void records(void **s) { record(4); record(3); }
static void prices(void **s) { assert_int_equal(tariff(3), 15); }
static void reads(void **s) { assert_int_equal(reading(), 7); }
static int settle(void **s) { return overdue(30) ? -1 : 0; }
int main(void) {
  const struct CMUnitTest input[] = {cmocka_unit_test(records), cmocka_unit_test(prices)};
  const struct CMUnitTest output[] = {cmocka_unit_test(reads)};
  int rc = cmocka_run_group_tests(input, NULL, NULL);
  rc = cmocka_run_group_tests(output, NULL, settle);
  return rc;
}
