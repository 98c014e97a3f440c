#include "build/planning.h"

#include "build/copies.h"
#include "build/source_roles.h"
#include "defects/patterns.h"
#include "project/emulator.h"
#include "rewrite/parser_flags.h"
#include "rewrite/planner.h"
#include "support/glob.h"
#include "support/hash.h"
#include "support/json.h"
#include "support/mapped.h"
#include "support/regex.h"
#include "support/text.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace assay {
namespace {

/// Tests are parsed too, since they instantiate the project's templates; other people's code is
/// not.
bool is_worth_parsing(const Unit& unit, const WorkCopy& copy, const FileRoles& roles) {
  const auto role = roles.find(relative_to(unit.file, copy.source()));
  if (role != roles.end()) {
    return role->second != FileRole::vendored;
  }
  const auto generated = relative_inside(unit.file, copy.folder());
  return generated && !contains(*generated, "/_deps/");
}

CompilerIdentity ask_compiler(const Unit& unit, BuildRunner& runner) {
  constexpr std::string_view define = "#define ";
  CompilerIdentity identity;
  const std::string macros = runner.ask(identity_command(unit), unit.directory);
  for (const std::string_view line : split_lines(macros)) {
    const std::size_t space = line.find(' ', define.size());
    if (line.starts_with(define) && space != std::string_view::npos) {
      identity.macros.emplace(line.substr(define.size(), space - define.size()),
                              line.substr(space + 1));
    }
  }
  identity.include_directory =
      trim(runner.ask({unit.compiler, "-print-file-name=include"}, unit.directory));
  if (const std::string target(trim(runner.ask({unit.compiler, "-dumpmachine"}, unit.directory)));
      is_foreign_target(target)) {
    identity.target = target;
  }
  // Clang knows only where the system's own GCC keeps its headers.
  if (!identity.target.empty() || (!identity.macros.contains("__clang__") &&
                                   !identity.include_directory.starts_with("/usr/lib"))) {
    identity.system_directories =
        search_for(R"((?m)^ (/.*)$(?=(?:\n .*)*\nEnd of search list))")
            .find_all(runner.ask(search_path_command(unit), unit.directory));
  }
  return identity;
}

void identify_compilers(PlanInput& input, BuildRunner& runner) {
  for (const Unit& unit : input.units) {
    if (!input.compilers.contains(identity_key(unit))) {
      input.compilers[identity_key(unit)] = ask_compiler(unit, runner);
    }
  }
}

/// Each call has a supervisor of its own, since the parser's threads make them side by side.
std::optional<std::string> run_preprocessor(const LockedProject& project, const Unit& unit) {
  Executor executor(project.sandbox.for_plain_build(project.root, project.state_folder()));
  ProcessResult result =
      executor.run({.command = {preprocessor_command(unit), unit.directory, neutral_environment()},
                    .discard_stderr = true});
  const bool is_whole = result.succeeded() && result.output.size() == result.used.output;
  return is_whole ? std::optional(std::move(result.output)) : std::nullopt;
}

std::vector<Pattern> patterns_for(const Config& config, const Catalog& catalog) {
  check_patterns(catalog.patterns);
  std::vector<Pattern> patterns = catalog.patterns;
  std::ranges::copy(built_in_patterns(), std::back_inserter(patterns));
  const std::vector<std::string> ids = mapped(patterns, &Pattern::id);
  for (const std::string& glob : config.skip_patterns) {
    if (std::ranges::none_of(ids, [&](const std::string& id) { return name_matches(glob, id); })) {
      throw bad_input("{}: '{}' in 'skip_patterns' matches no pattern.{}\n'assay catalog list "
                      "--patterns' names them.",
                      config_file_name, glob, suggestion(glob, ids));
    }
    std::erase_if(patterns, [&](const Pattern& pattern) { return name_matches(glob, pattern.id); });
  }
  const std::vector<std::string>& operators = config.mutation.operators;
  if (!operators.empty() && std::ranges::count(operators, pattern_operator) == 0) {
    patterns.clear();
  }
  return patterns;
}

void add_texts(PlanInput& input, const WorkCopy& copy) {
  for (const auto* names : {&std::as_const(input.selected), &copy.altered()}) {
    for (const std::string& name : *names) {
      input.texts[name] = copy.original_text(name);
    }
  }
}

PlanInput gather_input(const Workspace& workspace, const FileRoles& roles, const Catalog& catalog) {
  const WorkCopy& copy = workspace.copy();
  PlanInput input{.root = copy.source(),
                  .settings = workspace.project().config.mutation,
                  .jobs = workspace.project().jobs};
  for (const auto& [name, role] : roles) {
    if (role == FileRole::mutated) {
      input.selected.insert(name);
    } else if (role == FileRole::vendored) {
      input.vendored_files.insert(name);
    } else if (role == FileRole::test ||
               role_of(name, copy.original_text(name), {}) == FileRole::test) { // Though excluded.
      input.test_files.insert(name);
    }
  }
  input.preprocess = std::bind_front(run_preprocessor, std::cref(workspace.project()));
  input.settings.patterns = patterns_for(workspace.project().config, catalog);
  add_texts(input, copy);
  std::set<std::string> for_tests; // Of these files, only what the tests can run counts.
  const bool emulates = runs_bare_metal_tests(workspace.project().root);
  const auto is_firmware = [&](const Unit& unit) {
    return platform_of(unit.compiler, unit.flags, emulates) == Platform::other;
  };
  for (const Unit& unit : workspace.units()) {
    if (!is_firmware(unit)) {
      for_tests.insert(unit.file);
    }
  }
  for (const Unit& unit : workspace.units()) {
    if (is_worth_parsing(unit, copy, roles) &&
        !(is_firmware(unit) && for_tests.contains(unit.file))) {
      input.units.push_back(unit);
    }
  }
  return input;
}

bool is_current(const Plan& plan, const PlanInput& input) {
  return std::ranges::all_of(
      plan.inputs, [&](const auto& file) { return input.hash_of_file(file.first) == file.second; });
}

PlanOutcome run_parser(Workspace& workspace, PlanInput& input, RunLog& log) {
  const Phase phase(log, "parse");
  identify_compilers(input, workspace.runner());
  Progress progress(log.console, "Parsing " + count_of(input.units.size(), "file"),
                    input.units.size());
  return make_plan(input, progress);
}

bool lacks_a_file(const ParseFailure& failure) {
  return contains(failure.diagnostics, "file not found") ||
         contains(failure.diagnostics, "no such file") ||
         contains(failure.diagnostics, "' not found");
}

/// A build may generate the file that is missing. If the build fails too, its error is the one to
/// report.
bool calls_for_a_build(const ParseFailure& failure) {
  return !failure.lost_files.empty() || lacks_a_file(failure);
}

void build_as_it_is(Workspace& workspace, const Plan& plan) {
  const std::string label = "Building the project as it is, for the files that it generates";
  if (workspace.copy().altered().empty() || !workspace.build_with_progress(label).succeeded()) {
    workspace.show({}, plan);
    workspace.require_build(label);
  }
}

void report_failures(PlanOutcome& outcome, const PlanInput& input, const FileRoles& roles,
                     const Copies& copies, const OwnPaths& own_paths) {
  for (const ParseFailure& failure : outcome.failures) {
    const std::string name = relative_to(failure.unit.file, input.root);
    const std::string errors = quote_tail(with_own_paths(failure.diagnostics, own_paths), 6);
    if (std::ranges::count(copies.units, failure.unit.file, &Unit::file) > 0) {
      outcome.plan.warnings.push_back(
          fmt::format("{} may lack mutants: the build compiles an altered copy of it, and by "
                      "itself it does not parse:\n{}",
                      name, errors.substr(0, errors.size() - 1)));
    } else if (input.selected.contains(name) || !failure.lost_files.empty()) {
      outcome.plan.unparsed.insert(failure.lost_files.begin(), failure.lost_files.end());
      if (input.selected.contains(name)) {
        outcome.plan.unparsed.insert(name);
      }
      outcome.plan.warnings.push_back(fmt::format(
          "{} has no mutants and no coverage, since Clang, which assay parses with, cannot parse "
          "{}:\n{}Hide what Clang does not know behind #ifndef __clang__.",
          input.selected.contains(name) ? name : some_of(failure.lost_files, 5),
          input.selected.contains(name) ? "it" : name, errors));
    }
    if (const auto role = roles.find(name); role != roles.end() && role->second == FileRole::test) {
      outcome.plan.warnings.push_back(
          fmt::format("Clang cannot parse {}, so its tests are not inspected, and what only it "
                      "instantiates is mutated without knowing the types:\n{}",
                      name, errors.substr(0, errors.size() - 1)));
    }
  }
}

Plan obtain_plan(Workspace& workspace, PlanInput& input, const FileRoles& roles, Cache& cache,
                 RunLog& log) {
  Copies copies = known_copies(workspace.copy());
  copies.add_to(input);
  if (std::optional<Plan> plan = cache.plan(input, roles).find();
      plan && is_current(*plan, input)) {
    return std::move(*plan);
  }
  PlanOutcome outcome = run_parser(workspace, input, log);
  if (std::ranges::any_of(outcome.failures, calls_for_a_build)) {
    build_as_it_is(workspace, outcome.plan);
    if (std::ranges::any_of(outcome.failures, lacks_a_file)) {
      outcome = run_parser(workspace, input, log);
    }
  }
  if (copies.originals.empty()) {
    copies = find_copies(workspace, input, outcome.plan);
    copies.add_to(input);
    if (!copies.originals.empty()) {
      outcome = run_parser(workspace, input, log);
    }
  }
  report_failures(outcome, input, roles, copies, workspace.copy().own_paths());
  outcome.plan.copied_files = copies.originals;
  for (PlannedMutant& planned : outcome.plan.mutants) {
    if (copies.rewritten.contains(planned.mutant.file)) {
      planned.built_alone_because = "the build rewrites its file";
    }
  }
  cache.plan(input, roles).keep(outcome.plan);
  return std::move(outcome.plan);
}

} // namespace

ParseResult parse_project(Workspace& workspace, const Catalog& catalog, Cache& cache, RunLog& log) {
  const FileRoles roles = assign_roles(workspace, log);
  PlanInput input = gather_input(workspace, roles, catalog);
  input.surroundings =
      hash_of(pack({environment_for(workspace.project().inventory), cache.machine_epoch({})}));
  cache.remember_units(input, roles);
  ParseResult parsed{.plan = obtain_plan(workspace, input, roles, cache, log)};
  parsed.version = hash_of(version_of_parse(input, roles) + pack(parsed.plan.inputs));
  for (const std::string& warning : parsed.plan.warnings) {
    log.warn(warning);
  }
  for (const auto& [name, role] : roles) {
    if (role != FileRole::mutated) {
      parsed.left_out[name] = name_of(role);
    } else if (parsed.plan.read_by.contains(name)) {
      parsed.texts[name] = std::move(input.texts[name]);
    } else if (workspace.project().inventory.at(name).is_code) {
      parsed.left_out[name] = "not built";
    }
  }
  for (const Unit& unit : input.units) {
    if (const std::string name = relative_to(unit.file, input.root); !roles.contains(name)) {
      parsed.left_out[name.starts_with("../") ? relative_to(unit.file, workspace.copy().folder())
                                              : name] = name_of(FileRole::generated);
    }
  }
  input.texts.clear();
  parsed.input = std::move(input);
  return parsed;
}

PlanInput parser_input(Workspace& workspace, const ParseResult& parsed) {
  PlanInput input = parsed.input;
  add_texts(input, workspace.copy());
  identify_compilers(input, workspace.runner());
  return input;
}

std::vector<InspectedTest> inspect_with(const Texts& texts, Workspace& workspace,
                                        const ParseResult& parsed, RunLog& log) {
  PlanInput input = parser_input(workspace, parsed);
  for (const auto& [name, text] : texts) {
    input.texts[name] = text;
  }
  input.keep = nullptr; // What is stored is to stay that of the files as they are.
  return run_parser(workspace, input, log).plan.tests;
}

std::vector<std::size_t> Planned::all_mutants() const {
  std::vector<std::size_t> all(plan().mutants.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<std::size_t> Planned::counted_among(std::vector<std::size_t> mutants) const {
  std::erase_if(mutants,
                [&](std::size_t index) { return plan().mutants[index].mutant.is_ignored(); });
  return mutants;
}

void require_mutants(const Planned& planned) {
  const ParseResult& parsed = planned.parsed;
  if (!planned.counted_mutants().empty()) {
    return;
  }
  if (!parsed.plan.mutants.empty()) {
    throw refusal("there is nothing to mutate: every mutant is ignored.\n'assay list' gives the "
                  "reason for each.");
  }
  if (!parsed.plan.warnings.empty()) {
    throw refusal("there is nothing to mutate: {}", parsed.plan.warnings.front());
  }
  std::vector<std::string> left_out;
  left_out.reserve(parsed.left_out.size());
  for (const auto& [file, reason] : parsed.left_out) {
    left_out.push_back(fmt::format("{} ({})", file, reason));
  }
  throw refusal("there is nothing to mutate in the {} chosen{}.\n{}Name the code under test with "
                "'sources' in assay.toml.",
                count_of(parsed.texts.size(), "file"),
                std::ranges::any_of(parsed.texts,
                                    [](const auto& file) { return contains(file.second, "\\\n"); })
                    ? ": the bodies of macros have no mutants"
                    : "",
                left_out.empty() ? "" : "Left out: " + some_of(left_out, 8) + ".\n");
}

} // namespace assay
