# Words for the figures that measure.sh collects.

def cpu: .user + .system;
def rounded: if . >= 20 then round elif . >= 1 then . * 10 | round / 10 else . * 100 | round / 100 end;
def seconds: "\(rounded) s";
def times: "\(rounded)×";
def row: "| \(map(tostring) | join(" | ")) |";
def table(heads; rows): (heads | row), "|---\(heads[1:] | map("|--:") | add)|", (rows | row), "";
def phases: ["configure", "parse", "build", "probe", "mutants", "proofs"];

# Of a result. A mutant that no test reaches costs nothing in any tool, so it does not count.
def reached: .score | .total - (.by_status.no_coverage // 0);
def milliseconds_a_mutant: .times.mutants.cpu_seconds * 1000 / reached;
