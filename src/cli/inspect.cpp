#include "analysis/fidelity.h"
#include "cli/review_flags.h"
#include "reports/mutation/json.h"
#include "reports/mutation/terminal.h"
#include "support/glob.h"
#include "support/text.h"
#include "workflows/run.h"

#include <algorithm>

namespace assay {

namespace {

class InspectCommand : public CliCommand {
public:
  InspectCommand()
      : CliCommand("inspect",
                   "Grade each assertion from the tests' source, without running anything",
                   "assay inspect --only 'Generated*' --min-fidelity 0.8") {}

  std::vector<Option> options() override {
    return {{"--only", "GLOB", "Inspect only the tests of this name, or in this file or folder",
             &only_},
            {"--all", "", "Show every assertion, and not only the findings", &all_},
            min_fidelity_option(gates_),
            jobs_option(jobs_)};
  }

  ExitCode execute(Invocation& invocation) override {
    check_min_fidelity(gates_);
    Session session = invocation.session(jobs_);
    const RunResult result{.inspected = chosen(inspect_tests(session))};
    const Review review{.result = result,
                        .gates = check_gates(gates_, result, std::nullopt),
                        .style = Invocation::style()};
    OrderedJson json{{"schema", json_schema_version}};
    json.update(json_of_inspection(result.inspected, true));
    add_gates(json, review);
    json["warnings"] = session.log.warnings();
    invocation.deliver(
        render_inspection(result.inspected, all_, review.style) + render_gates(review), json);
    return exit_code_of(review, invocation.console());
  }

private:
  std::vector<InspectedTest> chosen(std::vector<InspectedTest> tests) const {
    if (tests.empty()) {
      throw refusal("there is nothing to inspect: no file that the build compiles declares a test, "
                    "or is a test program with a 'main'.\n"
                    "Turn the tests on under [build] in assay.toml.");
    }
    const auto matches = [](const std::string& glob, const InspectedTest& test) {
      return name_matches(glob, test.name) || path_matches(glob, test.file);
    };
    for (const std::string& glob : only_) {
      if (std::ranges::none_of(tests,
                               [&](const InspectedTest& test) { return matches(glob, test); })) {
        throw bad_input("--only '{}' matches the name or the file of none of the {}.", glob,
                        count_of(tests.size(), "test"));
      }
    }
    std::erase_if(tests, [&](const InspectedTest& test) {
      return !only_.empty() && std::ranges::none_of(only_, [&](const std::string& glob) {
        return matches(glob, test);
      });
    });
    return tests;
  }

  std::vector<std::string> only_;
  bool all_ = false;
  Gates gates_;
  std::uint64_t jobs_ = 0;
};

} // namespace

const CommandMaker make_inspect_command = make_command<InspectCommand>;

} // namespace assay
