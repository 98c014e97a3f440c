include "figures";

def phase(run): .rounds | map(run | .times.mutants.seconds) | sort | .[length / 2 | floor];
# The mutants that do not have one status in all of these runs.
def differing(runs): [.rounds[] | runs | .mutants | map(.status)] | transpose | map(select(unique | length > 1)) | length;

table(["package", "mutants", "one worker", "two workers", "ratio", "verdicts that vary",
       "two, with bubblewrap", "verdicts that vary, in all"];
      .[] | [.package, .rounds[0].one.score.total, (phase(.one) | seconds), (phase(.two) | seconds),
             (phase(.two) / phase(.one) | rounded), differing(.one, .two),
             (phase(.bubblewrap) | seconds), differing(.one, .two, .bubblewrap)])
