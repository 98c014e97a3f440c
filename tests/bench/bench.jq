include "figures";

def suite: (.plain_suites | cpu) / $rounds;
def plain: .plain_build.seconds + .plain_suites.seconds / $rounds;
# Without the two runs that it makes with no mutant.
def mull_milliseconds: ((.mull_run | cpu) - 2 * (.mull_suites | cpu) / $rounds) * 1000 / .mull_mutants;
def lead: mull_milliseconds / (.shared_result | milliseconds_a_mutant);

table(["package", "mutants"] + phases + ["all", "peak memory"];
      .[] | [.package, .cold_result.score.total, (.cold_result.times[phases[]].seconds // 0 | seconds),
             (.cold.seconds | seconds), "\(.cold_megabytes) MB"]),

table(["package", "plain build and test", "from cold", "its build alone", "`--diff` from cold",
       "unchanged re-run", "instrumented suite",
       "CPU ms a mutant", "less than the baseline"];
      .[] | [.package, (plain | seconds), (.cold.seconds / plain | times),
             ((.cold_result.times | .configure.seconds + .build.seconds) / .plain_build.seconds | times),
             (.change.seconds / plain | times),
             "\(100 * .again.seconds / plain | rounded)%",
             ((.instrumented_suites | cpu) / (.plain_suites | cpu) | times),
             (.cold_result | milliseconds_a_mutant | rounded),
             (1000 * suite / (.cold_result | milliseconds_a_mutant) | times)]),

(select(.[0].mull_run)
 | table(["package", "assay's mutants", "CPU ms each", "Mull's mutants", "CPU ms each", "less than Mull"];
         (.[] | [.package, (.shared_result | reached, (milliseconds_a_mutant | rounded)),
                 .mull_mutants, (mull_milliseconds | rounded), (lead | times)]),
         ["geometric mean", "", "", "", "", (map(lead | log) | add / length | exp | times)]))
