// A program that was linked with libFuzzer finds its own inputs. It is also a command that takes
// one file, and is replayed and shrunk as such.
#pragma once

#include "fuzz/checkpoint.h"
#include "fuzz/generator.h"
#include "fuzz/target.h"

namespace assay {

bool is_libfuzzer(const FuzzSettings& settings, const FuzzPlace& place);

/// The settings with the way of passing an input decided.
FuzzSettings ready_to_run(FuzzSettings settings, bool is_libfuzzer);

struct LibFuzzerRun {
  std::size_t inputs = 0;
  std::optional<std::string> failing_input; ///< libFuzzer stops at its first.
  Response response;
};

/// libFuzzer cannot save its state. So it runs in rounds, each of which is a step of the checkpoint
/// and starts from the corpus that the earlier ones have gathered.
constexpr std::uint64_t runs_per_round = 1'000'000;
constexpr const char* libfuzzer_rounds = "libFuzzer";

LibFuzzerRun run_libfuzzer(const FuzzSettings& settings, const Generator& generator, Target& target,
                           FuzzCheckpoint& checkpoint);

} // namespace assay
