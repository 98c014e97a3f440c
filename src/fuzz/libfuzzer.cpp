#include "fuzz/libfuzzer.h"

#include "fuzz/dictionary.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace assay {
namespace {

struct Round {
  std::uint64_t seed = 0;
  std::uint64_t runs = 0;
  std::vector<std::string> corpus;
};

/// Writes the round's files into `folder`. libFuzzer adds to its corpus, so it gets a copy.
std::vector<std::string> prepare_round(const Round& round, const FuzzSettings& settings,
                                       const Language& language, const fs::path& folder) {
  for (std::size_t index = 0; index < round.corpus.size(); ++index) {
    write_file(folder / "corpus" / fmt::format("{:08}", index), round.corpus[index]);
  }
  std::vector<std::string> argv = settings.argv;
  std::erase(argv, input_placeholder);
  // To libFuzzer, a seed of 0 means a random one.
  argv.insert(argv.end(),
              {fmt::format("-seed={}", 1 + ((round.seed - 1) % INT32_MAX)),
               fmt::format("-runs={}", round.runs),
               fmt::format("-max_len={}", std::max<std::uint64_t>(settings.max_length, 1)),
               fmt::format("-timeout={}", std::ceil(2 * settings.timeout)), "-reload=0",
               "-print_final_stats=1", "-exact_artifact_path=" + (folder / "artifact").string(),
               folder / "corpus"});
  if (!language.words.empty()) {
    write_file(folder / "dictionary", dictionary_text(language.words));
    argv.push_back("-dict=" + (folder / "dictionary").string());
  }
  return argv;
}

/// In hexadecimal, and in an order that does not depend on the file system.
std::set<std::string> added_to_corpus(const Round& round, const fs::path& corpus) {
  std::set<std::string> added;
  for (const auto& entry : fs::directory_iterator(corpus)) {
    added.insert(to_hex(read_file(entry.path())));
  }
  for (const std::string& input : round.corpus) {
    added.erase(to_hex(input));
  }
  return added;
}

/// The result is in the form that the checkpoint keeps.
Json run_round(const Round& round, const FuzzSettings& settings, const Language& language,
               Target& target) {
  const fs::path& folder = target.begin_run();
  const ProcessResult result = target.run(prepare_round(round, settings, language, folder), {});
  const auto count = search_for(R"(number_of_executed_units: +(\d+))").find(result.output);
  Json done{{"inputs", parse_integer(count.value_or("")).value_or(0)}};
  if (result.succeeded()) {
    done["added"] = added_to_corpus(round, folder / "corpus");
  } else if (const auto input = try_read_file(folder / "artifact")) {
    done["failing"] = to_hex(*input);
    done["response"] = stored_response(Contract(settings).judge(result));
  } else {
    throw refusal("libFuzzer {}, and named no input:\n{}Check that the target runs by itself.",
                  describe_ending(result), quote_tail(result.output, 12));
  }
  return done;
}

} // namespace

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

LibFuzzerRun run_libfuzzer(const FuzzSettings& settings, const Generator& generator, Target& target,
                           FuzzCheckpoint& checkpoint) {
  const Language& language = generator.language();
  Round round;
  while (round.corpus.size() < settings.cases.size() + 2 + language.samples.size()) {
    round.corpus.push_back(generator.input(round.corpus.size()));
  }
  LibFuzzerRun run;
  for (std::uint64_t number = 0, left = settings.runs; left > 0; ++number, left -= round.runs) {
    round.seed = number == 0 ? settings.seed : Random(settings.seed, number).below(INT32_MAX);
    round.runs = std::min(left, runs_per_round);
    const Json done = checkpoint.step(libfuzzer_rounds, number,
                                      [&] { return run_round(round, settings, language, target); });
    run.inputs += done.at("inputs").get<std::size_t>();
    if (done.contains("failing")) {
      run.failing_input = from_hex(done.at("failing").get<std::string>());
      run.response = restored_response(done.at("response"));
      break;
    }
    for (const Json& input : done.at("added")) {
      round.corpus.push_back(from_hex(input.get<std::string>()).value_or(""));
    }
  }
  return run;
}

} // namespace assay
