<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="assay" tests="13" failures="5" errors="1" skipped="3">
  <testsuite name="assay" tests="0" failures="0" errors="0" skipped="0">
    <system-out>Scope: 14 lines changed since main.
Tests: 4 of 5 ran and passed (suite unit, smoke); 1 disabled: Gpu.Draws; 1 skipped: Net.Calls.
Coverage: 83.3% of lines, 66.7% of branches.
Mutation score: 44.4%, 4 of 9 (1 error, 3 killed, 1 timeout, 4 survived, 1 no coverage, 1 proved equivalent, 1 judged equivalent, 1 invalid).
Without the judgments: 40.0%.
By evidence: empirical 0 of 1, pattern 0 of 1, speculative 1 of 1, generic 3 of 6.
By group: dates 0 of 1, rates 1 of 1.
Since the baseline: 2 newly surviving, 1 newly killed.
Passed: --min-coverage 80: 83.3% is enough.
Failed: --min-score 90: 44.4% is too low.
Warning: What is scored has changed since main, in 1 place.
Warning: a test is flaky.</system-out>
  </testsuite>
  <testsuite name="src/fee.cpp" tests="8" failures="5" errors="0" skipped="1">
    <testcase name="killed token" classname="late_fee" file="billing/src/fee.cpp" line="4" />
    <testcase name="judged token" classname="late_fee" file="billing/src/fee.cpp" line="4">
      <skipped message="equivalent: judged equivalent by Ada on 2024-05-01: never that late">equivalent: judged equivalent by Ada on 2024-05-01: never that late</skipped>
    </testcase>
    <testcase name="edge token" classname="late_fee" file="billing/src/fee.cpp" line="3">
      <failure type="survived" message="The tests pass with `>=` in place of `>`. Reached by 3 tests, never with a value that makes a difference: add an input. In the baseline it was killed.">The tests pass with `&gt;=` in place of `&gt;`. Reached by 3 tests, never with a value that makes a difference: add an input. In the baseline it was killed.
src/fee.cpp:3
     3 - if (days &gt; grace) {
       + if (days &gt;= grace) {
assay run --engine rebuild --mutant edge --suite unit --suite smoke</failure>
    </testcase>
    <testcase name="body statement" classname="audit" file="billing/src/fee.cpp" line="9">
      <failure type="survived" message="The tests pass without `record(fee)`. Reached by 1 test, and none noticed: 'assay show' tells how far the difference gets. The function's whole body can go unnoticed.">The tests pass without `record(fee)`. Reached by 1 test, and none noticed: 'assay show' tells how far the difference gets. The function's whole body can go unnoticed.
src/fee.cpp:9
     9 - record(fee);
assay run --engine rebuild --mutant body --suite unit --suite smoke</failure>
    </testcase>
    <testcase name="swap pattern min-for-max" classname="late_fee" file="billing/src/fee.cpp" line="4">
      <failure type="survived" message="The tests pass with `max` in place of `min`. Reached by 1 test; a value differed and none noticed: 'assay show' tells how far the difference gets. It simulates: The wrong bound. Judged killable: try 30 days.">The tests pass with `max` in place of `min`. Reached by 1 test; a value differed and none noticed: 'assay show' tells how far the difference gets. It simulates: The wrong bound. Judged killable: try 30 days.
src/fee.cpp:4
     4 - return min(days * 2, 50);
       + return max(days * 2, 50);
assay run --engine rebuild --mutant swap --suite unit --suite smoke</failure>
    </testcase>
    <testcase name="BUG-7 empirical defect" classname="src/fee.cpp" file="billing/src/fee.cpp" line="1">
      <failure type="survived" message="The tests pass with `4` in place of `3`, and 1 more edit. Every test passes with it. It simulates: A day too many. (ticket 7)">The tests pass with `4` in place of `3`, and 1 more edit. Every test passes with it. It simulates: A day too many. (ticket 7)
src/fee.cpp:1
     1 - const int grace = 3;
       + const int grace = 4;
       src/tax.c
     2 - return net / 5 + 1;
       + return net / 5;
assay run --engine rebuild --mutant BUG-7 --suite unit --suite smoke</failure>
    </testcase>
    <testcase name="unrun token" classname="refund" file="billing/src/fee.cpp" line="11">
      <failure type="no_coverage" message="The tests pass with `fee` in place of `-fee`. No test reaches it: add a test. New since the baseline.">The tests pass with `fee` in place of `-fee`. No test reaches it: add a test. New since the baseline.
src/fee.cpp:11
    11 - int refund(int fee) { return -fee; }
       + int refund(int fee) { return fee; }
assay run --engine rebuild --mutant unrun --suite unit --suite smoke</failure>
    </testcase>
    <testcase name="aborts token" classname="late_fee" file="billing/src/fee.cpp" line="6" />
  </testsuite>
  <testsuite name="src/tax.c" tests="5" failures="0" errors="1" skipped="2">
    <testcase name="hangs speculative defect" classname="tax" file="billing/src/tax.c" line="2" />
    <testcase name="breaks token" classname="tax" file="billing/src/tax.c" line="2" />
    <testcase name="proved token" classname="tax" file="billing/src/tax.c" line="2">
      <skipped message="equivalent: proved: it compiles alike">equivalent: proved: it compiles alike</skipped>
    </testcase>
    <testcase name="invalid token" classname="tax" file="billing/src/tax.c" line="2">
      <skipped message="invalid: not a pointer">invalid: not a pointer</skipped>
    </testcase>
    <testcase name="error token" classname="tax" file="billing/src/tax.c" line="2">
      <error message="error: cannot start">error: cannot start</error>
    </testcase>
  </testsuite>
</testsuites>
