# From a list of {package, run, verify} to the Markdown tables of docs/measurements.md.
def counted: [.run.mutants[] | select(.status != "ignored")];
def share(part; whole): "\(1000 * part / whole | round / 10)%";
def figures: {
  name: .package,
  tests: .run.tests.ran,
  mutants: (counted | length),
  shared: (counted | map(select(.method != "build")) | length),
  invalid: (counted | map(select(.status == "invalid")) | length),
  invalid: (counted | map(select(.status == "invalid")) | length),
  agreed: .verify.agreed,
  sampled: .verify.sampled,
  controls: (.verify.controls | map(select(.passed | not)) | length),
  undetected: (.run.score | .total - .detected),
  proved: .run.score.proved,
  proof_cpu: (.run.times.proofs.cpu_seconds // 0),
  all_cpu: ([.run.times[].cpu_seconds] | add),
  given: (.verify.prover.detected // 0),
  false_proofs: (.verify.prover.called_equivalent | length)
};
def total: reduce (.[] | del(.name) | to_entries[]) as $e ({name: "all"}; .[$e.key] += $e.value);
def engine_row: "| \(.name) | \(.tests) | \(.mutants) | \(share(.shared; .mutants)) | \(.invalid) "
  + "| \(.agreed) of \(.sampled) | \(.controls) |";
def proof_row: "| \(.name) | \(.proved) of \(.undetected) | \(share(.proved; .undetected)) "
  + "| \(share(.proof_cpu; .all_cpu)) "
  + "| \(if .given > 0 then "\(.false_proofs) of \(.given)" else "not checked" end) |";

map(figures) | . + [total] |
"| package | tests | mutants | in the shared build | invalid | verdicts that agree | failed controls |",
"|---|--:|--:|--:|--:|--:|--:|",
(.[] | engine_row),
"",
"| package | undetected mutants proved | share | of the run's CPU time | detected mutants called equivalent |",
"|---|--:|--:|--:|--:|",
(.[] | proof_row)
