#include "workflows/witness/witness.h"
#include "cli/command.h"
#include "helper/compiler_line.h"
#include "reports/mutation/witnesses.h"
#include "support/output_file.h"
#include "support/text.h"
#include "support/user_files.h"
#include "witness/dialect.h"
#include "witness/test_file.h"

#include <fmt/format.h>

#include <set>

namespace assay {
namespace {

class WitnessCommand : public CliCommand {
public:
  WitnessCommand()
      : CliCommand("witness", "Find inputs that kill the survivors, and write them as tests",
                   "assay witness -o tests/witness_test.cpp") {}

  std::vector<Option> options() override {
    return flags_.options({
        {"[ID]", "", "The mutants (default: all that the last run left undetected)", &ids_},
        {"-o,--output", "FILE", "Write the tests to this file, or add them to it", &output_},
        {"--seed", "N", "Which inputs (default: 1)", &options_.seed},
        {"--runs", "N", "How many inputs for each function (default: 2,000 to 10,000)", &runs_},
        {"--framework", "NAME", "googletest, catch2, doctest or c (default: the project's)",
         &options_.framework, witness::dialect_names()},
        {"--include-sources", "",
         "Call static functions directly, from tests that include their source files",
         &options_.includes_sources},
    });
  }

  ExitCode execute(Invocation& invocation) override {
    if (runs_ == 0) {
      throw bad_input("--runs 0 leaves nothing to try.");
    }
    check_writable(output_);
    earlier_tests(); // A file that cannot be added to is reported before the search.
    Session session = flags_.session(invocation);
    options_.runs = runs_.value_or(0);
    if (writes_file()) {
      options_.file =
          relative_inside(fs::weakly_canonical(fs::absolute(output_)), session.project.root);
      options_.wants_cpp = is_source_file(output_) && !output_.ends_with(".c");
    }
    const WitnessResult result = run_witness(session, ids_, flags_.tests, options_);
    if (writes_file()) {
      write_tests(result.file);
    }
    invocation.deliver(render_witnesses(result, writes_file() ? output_ : "", Invocation::style()),
                       json_of_witnesses(result));
    return ExitCode::done;
  }

private:
  bool writes_file() const { return !output_.empty() && output_ != "-"; }

  /// Empty for a new file. People confirm and change the written tests, so none is ever replaced.
  std::string earlier_tests() const {
    if (!writes_file() || is_stream(output_)) {
      return "";
    }
    std::string text = text_for_editing(output_);
    if (!trim(text).empty() && !witness::is_test_file(text)) {
      throw bad_input("{} holds something that assay did not write, and stays as it is.\n"
                      "Name a new file, or one that 'assay witness' wrote: it adds to that.",
                      output_);
    }
    return trim(text).empty() ? "" : text;
  }

  void write_tests(const std::string& text) const {
    const std::string earlier = earlier_tests();
    if (earlier.empty()) {
      write_output(output_, text);
      return;
    }
    const auto had = witness::dialect_used_in(earlier);
    if (const auto has = witness::dialect_used_in(text); had && has && had->name != has->name) {
      throw bad_input("{} has tests for {}, and stays as it is.\n"
                      "Add to it with --framework {}, or name a new file.",
                      output_, had->name, had->name);
    }
    if (const std::string both = witness::with_tests_added(earlier, text); both != earlier) {
      save_edited(output_, both);
    }
  }

  TestFlags flags_;
  WitnessOptions options_;
  std::vector<std::string> ids_;
  std::string output_;
  std::optional<std::uint64_t> runs_;
};

} // namespace

const CommandMaker make_witness_command = make_command<WitnessCommand>;

} // namespace assay
