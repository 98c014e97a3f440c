include "figures";

def phase: .times.mutants.seconds;
def differences(a; b): [a.mutants, b.mutants] | transpose | map(select(.[0].status != .[1].status)) | length;

table(["package", "mutants", "one worker", "two workers", "ratio", "verdicts that differ",
       "two, with bubblewrap", "verdicts that differ"];
      .[] | [.package, .one.score.total, (.one | phase | seconds), (.two | phase | seconds),
             ((.two | phase) / (.one | phase) | rounded), differences(.one; .two),
             (.bubblewrap | phase | seconds), differences(.two; .bubblewrap)])
