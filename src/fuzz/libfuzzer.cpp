#include "fuzz/libfuzzer.h"

#include "fuzz/dictionary.h"
#include "support/error.h"
#include "support/text.h"

#include <cmath>

namespace assay {

bool is_libfuzzer(const FuzzSettings& settings, const FuzzPlace& place) {
  const std::string& name = settings.argv.at(0);
  const fs::path program =
      contains(name, "/")
          ? place.directory / name
          : find_on_path(name, value_in(current_environment(), "PATH")).value_or("");
  const std::string bytes = is_executable_file(program) ? try_read_file(program).value_or("") : "";
  // The text is built from parts, so that assay's own binary does not match it.
  return contains(bytes, fmt::format("ERROR: {}: deadly signal", "libFuzzer"));
}

FuzzSettings ready_to_run(FuzzSettings settings, bool is_libfuzzer) {
  if (is_libfuzzer) {
    if (!settings.alphabet.empty() || settings.min_length > 0 || !settings.reject_exits.empty() ||
        (!settings.input.empty() && settings.input != "file")) {
      throw bad_input(
          "libFuzzer makes its own bytes, and its target has no way to reject them.\nLeave out the "
          "alphabet, the least length, the way of input and the rejection; a dictionary or a "
          "corpus can steer it.");
    }
    settings.input = "file";
    settings.bytes = true;
  }
  return with_input_decided(std::move(settings));
}

LibFuzzerRun run_libfuzzer(const FuzzSettings& settings, const Generator& generator,
                           Target& target) {
  const Language& language = generator.language();
  // It adds to the corpus that it is given, so it gets a copy.
  const fs::path& folder = target.begin_run();
  const fs::path corpus = folder / "corpus";
  const fs::path artifact = folder / "artifact";
  for (std::size_t index = 0; index < settings.cases.size() + 2 + language.samples.size();
       ++index) {
    write_file(corpus / fmt::format("{:08}", index), generator.input(index));
  }
  std::vector<std::string> argv = settings.argv;
  std::erase(argv, input_placeholder);
  // To libFuzzer, a seed of 0 means a random one.
  argv.insert(argv.end(),
              {fmt::format("-seed={}", 1 + ((settings.seed - 1) % INT32_MAX)),
               fmt::format("-runs={}", std::min<std::uint64_t>(settings.runs, INT32_MAX)),
               fmt::format("-max_len={}", std::max<std::uint64_t>(settings.max_length, 1)),
               fmt::format("-timeout={}", std::ceil(2 * settings.timeout)), "-reload=0",
               "-print_final_stats=1", "-exact_artifact_path=" + artifact.string(), corpus});
  if (!language.words.empty()) {
    write_file(folder / "dictionary", dictionary_text(language.words));
    argv.push_back("-dict=" + (folder / "dictionary").string());
  }
  const ProcessResult result = target.run(std::move(argv), {});
  const auto count =
      Regex(R"(number_of_executed_units: +(\d+))", Regex::Span::part, true).find(result.output);
  LibFuzzerRun run{static_cast<std::size_t>(parse_integer(count.value_or("")).value_or(0))};
  if (!result.succeeded()) {
    run.failing_input = try_read_file(artifact);
    run.response = Contract(settings).judge(result);
  }
  if (!result.succeeded() && !run.failing_input) {
    throw refusal("libFuzzer {}, and named no input:\n{}Check that the target runs by itself.",
                  describe_ending(result), quote_tail(result.output, 12));
  }
  return run;
}

} // namespace assay
