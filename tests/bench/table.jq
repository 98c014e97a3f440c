# From a list of {package, run, verify} to a Markdown table.
def counted: [.run.mutants[] | select(.status != "ignored")];
def share(part; whole): "\(1000 * part / whole | round / 10)%";
def figures: {
  name: .package,
  tests: .run.tests.ran,
  mutants: (counted | length),
  shared: (counted | map(select(.method != "build")) | length),
  invalid: (counted | map(select(.status == "invalid")) | length),
  cpu: .run.times.mutants.cpu_seconds,
  agreed: .verify.agreed,
  sampled: .verify.sampled,
  controls: (.verify.controls | map(select(.passed | not)) | length)
};
def total: reduce (.[] | del(.name) | to_entries[]) as $e ({name: "all"}; .[$e.key] += $e.value);
def row: "| \(.name) | \(.tests) | \(.mutants) | \(share(.shared; .mutants)) | \(.invalid) "
  + "| \(1000 * .cpu / .mutants | round) | \(.agreed) of \(.sampled) | \(.controls) |";

"| package | tests | mutants | in the shared build | invalid | CPU ms a mutant | verdicts that agree | failed controls |",
"|---|--:|--:|--:|--:|--:|--:|--:|",
(map(figures) | . + [total] | .[] | row)
