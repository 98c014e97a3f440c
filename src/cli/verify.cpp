#include "workflows/verify.h"
#include "cli/command.h"
#include "reports/mutation/verification.h"

namespace assay {

namespace {

class VerifyCommand : public CliCommand {
public:
  VerifyCommand()
      : CliCommand("verify",
                   "Check assay itself on this project, by controls and against the rebuild engine",
                   "assay verify --sample 100 --max-in-headers 5") {}

  std::vector<Option> options() override {
    return flags_.options({
        {"--sample", "N", "Have both engines decide N mutants (default: 30)", &verify_.sample},
        {"--seed", "N", "Which sample to draw (default: 1)", &verify_.seed},
        {"--max-in-headers", "N", "Draw at most N from headers, which are slow to rebuild",
         &verify_.most_in_headers},
        {"--prover", "", "Also check that the prover calls no detected mutant equivalent",
         &verify_.prover},
    });
  }

  ExitCode execute(Invocation& invocation) override {
    Session session = flags_.session(invocation);
    const Verification result = verify(session, flags_.tests, verify_);
    invocation.deliver(render_verification(result, Invocation::style()),
                       json_of_verification(result));
    return is_sound(result) ? ExitCode::done : ExitCode::gate_failed;
  }

private:
  TestFlags flags_;
  VerifyOptions verify_;
};

} // namespace

const CommandMaker make_verify_command = make_command<VerifyCommand>;

} // namespace assay
