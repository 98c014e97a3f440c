#include "workflows/fuzz.h"

#include "fuzz/fuzzer.h"
#include "helper/compiler_line.h"
#include "suites/commands.h"
#include "support/hash.h"
#include "support/mapped.h"
#include "support/text.h"
#include "workflows/fuzz_programs.h"
#include "workspace/scratch_folder.h"

#include <algorithm>

namespace assay {
namespace {

using Words = std::vector<std::string>;

fs::path ledger_of(const FuzzSettings& settings, const Project& project) {
  if (!settings.ledger.empty()) {
    return project.root / settings.ledger;
  }
  std::string name = settings.name.substr(0, 100);
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  name += name != settings.name ? "-" + hash_of(settings.name).substr(0, 6) : "";
  return project.ledger_folder() / (name + ".jsonl");
}

/// Other settings have another file, so campaigns that differ in their seed can run side by side.
fs::path checkpoint_of(const FuzzSettings& settings, const Project& project) {
  return project.state_folder() / "fuzz" / (hash_of(pack(settings)) + ".jsonl");
}

/// As when the table names a program in the user's own build folder, or there is no build.
bool runs_as_it_is(const FuzzSettings& settings, const Project& project) {
  const bool can_build = project.config.build != BuildSettings() ||
                         fs::exists(project.root / "CMakeLists.txt") ||
                         fs::exists(project.root / "meson.build");
  const std::string program = fs::path(split_words(settings.command).at(0)).lexically_normal();
  return !can_build || (is_executable_file(project.root / program) &&
                        !take_inventory(project.root).contains(program));
}

FuzzSettings from_command_line(const FuzzRequest& request) {
  if (!request.names.empty() || (!request.argv.empty() && request.libfuzzer)) {
    throw bad_input(
        "name one target: a [[fuzz]] table, --libfuzzer SOURCE, or a command after '--'.");
  }
  const Words target = request.libfuzzer ? Words{*request.libfuzzer} : request.argv;
  return {.name = fmt::format("{}-{}", fs::path(target[0]).stem().string(),
                              hash_of_parts(target).substr(0, 6)),
          .libfuzzer = request.libfuzzer.value_or(""),
          .argv = request.argv};
}

/// The tables, and for a replay also the campaigns that only a ledger remembers.
std::vector<FuzzSettings> known_campaigns(const FuzzRequest& request, const Project& project) {
  std::vector<FuzzSettings> known = project.config.fuzz;
  std::set<fs::path> ledgers;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(project.ledger_folder(), ignored)) {
    if (entry.path().extension() == ".jsonl") {
      ledgers.insert(entry.path());
    }
  }
  for (const fs::path& file : request.ledger ? std::set{project.root / *request.ledger} : ledgers) {
    const auto settings = request.only_replays ? Ledger(file).settings() : std::nullopt;
    if (settings && std::ranges::count(known, settings->name, &FuzzSettings::name) == 0) {
      known.push_back(*settings);
    }
    if (settings && request.ledger && request.names.empty()) {
      return {*std::ranges::find(known, settings->name, &FuzzSettings::name)};
    }
  }
  return known;
}

std::vector<FuzzSettings> chosen_campaigns(const FuzzRequest& request, const Project& project) {
  if (!request.argv.empty() || request.libfuzzer) {
    const FuzzSettings given = request.with_flags(from_command_line(request));
    std::optional<FuzzSettings> earlier =
        request.only_replays ? Ledger(ledger_of(given, project)).settings() : given;
    if (!earlier) {
      throw bad_input("there is no ledger for this command. To replay another's inputs on it, "
                      "name that with --ledger.");
    }
    earlier->argv = given.argv;
    earlier->command.clear();
    earlier->libfuzzer = given.libfuzzer;
    return {*earlier};
  }
  std::vector<FuzzSettings> known = known_campaigns(request, project);
  const Words names = mapped(known, &FuzzSettings::name);
  for (const std::string& word : request.names) {
    if (std::ranges::count(names, word) == 0) {
      throw bad_input("there is no campaign '{}'.{}\nA command to fuzz goes after '--'.", word,
                      suggestion(word, names));
    }
  }
  std::erase_if(known, [&](const FuzzSettings& one) {
    return request.names.empty()
               ? request.only_replays &&
                     Ledger(ledger_of(request.with_flags(one), project)).entries().empty()
               : std::ranges::count(request.names, one.name) == 0;
  });
  if (known.empty()) {
    throw bad_input("there is nothing to {}.",
                    request.only_replays
                        ? "replay: no campaign has found a failure here"
                        : "fuzz. Give a command after '--', or a [[fuzz]] table in assay.toml");
  }
  return known;
}

FuzzResult run_campaign(FuzzSettings settings, FuzzOptions options, const Project& project,
                        Console& console) {
  Ledger ledger(ledger_of(settings, project));
  if (settings.argv.empty() && trim(settings.command).empty() && settings.libfuzzer.empty()) {
    throw bad_input("{} names no target. Give the command after '--'.", ledger.file().string());
  }
  const ScratchFolder scratch(project, "fuzz");
  FuzzPlace place{project.root, project.root, choose_sandbox(project.config, scratch.helper()),
                  scratch.path(), project.root};
  place.sandbox.require();
  if (place.sandbox.is_off()) {
    console.warn(place.sandbox.describe());
  }
  std::optional<Session> session; // Held to the end, so that no other assay builds there meanwhile.
  if (!settings.libfuzzer.empty() ||
      (!settings.command.empty() && !runs_as_it_is(settings, project))) {
    build_fuzz_program(settings, place, session.emplace(project, console, options.jobs));
  } else {
    const Folders folders{project.root, project.root};
    place.oracle = fuzz_oracle_script(settings, project.root, folders);
    if (!settings.command.empty()) {
      settings.argv = fuzz_argv(settings, project.root, folders);
    }
  }
  options.jobs = place.sandbox.is_off() ? 1 : options.jobs;
  FuzzResult result = fuzz(settings, place, ledger, options, console);
  result.ledger = relative_inside(result.ledger, project.root).value_or(result.ledger);
  return result;
}

} // namespace

std::vector<FuzzResult> run_campaigns(const FuzzRequest& request, const Project& project,
                                      Console& console) {
  std::vector<FuzzResult> results;
  std::vector<fs::path> checkpoints;
  const std::vector<FuzzSettings> campaigns =
      mapped(chosen_campaigns(request, project),
             [&](const FuzzSettings& chosen) { return with_secrets(request.with_flags(chosen)); });
  const std::vector<fs::path> ledgers =
      mapped(campaigns, [&](const FuzzSettings& one) { return ledger_of(one, project); });
  for (const FuzzSettings& settings : campaigns) {
    FuzzOptions options{
        .only_replays = request.only_replays, .jobs = request.jobs, .ledgers = ledgers};
    if (!request.only_replays) {
      options.checkpoint = checkpoints.emplace_back(checkpoint_of(settings, project));
      if (request.is_fresh) {
        fs::remove(options.checkpoint);
      }
    }
    results.push_back(run_campaign(settings, options, project, console));
  }
  // Only now, so that a campaign that has ended is not run again if a later one is interrupted.
  for (const fs::path& checkpoint : checkpoints) {
    fs::remove(checkpoint);
  }
  return results;
}

} // namespace assay
