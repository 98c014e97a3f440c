// Runs whole campaigns on shell scripts.
#pragma once

#include "fuzz/fuzzer.h"
#include "support/descriptor.h"
#include "tests/unit/fuzz/fuzzing.h"

#include <fcntl.h>

namespace assay {

class Campaigns : public Fuzzing {
protected:
  /// So the inputs are the cases, "" and "a".
  Campaigns() {
    settings.alphabet = "a";
    settings.max_length = 1;
    settings.runs = 1;
    settings.seed = 5;
  }

  FuzzResult run(bool only_replays = false, unsigned jobs = 1) const {
    const Descriptor notes(::creat((root / "notes").c_str(), 0600));
    Console console(notes.get());
    Ledger ledger(file);
    return fuzz(settings, place, ledger, {only_replays, jobs, checkpoint}, console);
  }
  FuzzResult replay() const { return run(true); }

  static std::string counts(const FuzzResult& result) {
    return fmt::format("{}: {} {} {}, replayed {} {}", result.engine, result.accepted,
                       result.rejected, result.failed, result.replayed, result.still_failing);
  }

  static Words failures(const FuzzResult& result) {
    Words lines;
    for (const FailureGroup& group : result.failures) {
      lines.push_back(fmt::format(
          "{}: {} > {} [{}] x{}{}{}", group.cause, group.input, group.shrunk, trim(group.error),
          group.count, group.is_known ? " known" : "", group.is_unsteady ? " unsteady" : ""));
    }
    return lines;
  }

  /// `explore` is what it does when it is given flags and not a file.
  void use_libfuzzer(const std::string& explore) {
    write_script(root / "fuzzer",
                 "# ERROR: libFuzzer: deadly signal\ncase $1 in -*)\n"
                 "echo number_of_executed_units: 9\n" +
                     explore + ";;\n*) read text <$1; case $text in *X*) exit 3; esac; esac");
    settings = {.argv = {"./fuzzer"}, .timeout = 60};
  }

  const fs::path file = root / "ledger.jsonl";
  fs::path checkpoint;
  const std::string two_faults =
      R"(echo "$1" >>log; echo "$1"; case $1 in *X*) exit 3;; *Y*) exit 4;; a) exit 1; esac)";
};

} // namespace assay
