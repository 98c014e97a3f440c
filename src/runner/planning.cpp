#include "runner/planning.h"

#include "defects/patterns.h"
#include "project/file_roles.h"
#include "rewrite/planner.h"
#include "support/glob.h"
#include "support/hash.h"
#include "support/packed_list.h"
#include "support/text.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

using Roles = std::map<std::string, FileRole>;

/// Some libraries have headers without an extension.
bool may_be_header(const std::string& name, const ProjectFile& file) {
  return file.kind == ProjectFile::Kind::file && !fs::path(name).has_extension() &&
         contains("/" + name, "/include/");
}

/// Such as the copies that quilt keeps in `.pc`.
bool is_hidden(const std::string& name) {
  const fs::path path(name);
  return std::any_of(path.begin(), path.end(), [](const fs::path& part) {
    return part.native().starts_with('.') && part != "..";
  });
}

/// The `main` of a program that is run as a test is test code, whatever its file is called; unless
/// the user chose the sources, or there is no other code.
void mark_test_drivers(Workspace& workspace, Roles& roles) {
  const Session& session = workspace.session();
  const std::set<std::string> of_tests = workspace.system().sources_of_test_programs();
  const auto is_driver = [&](const std::string& name) {
    const auto names_it = [&](const SuiteConfig& suite) {
      return fs::path(suite.command).filename() == fs::path(name).stem();
    };
    return (of_tests.contains(name) || std::ranges::any_of(session.config().suites, names_it)) &&
           defines_main(session.inventory.at(name).content);
  };
  std::vector<std::string> drivers;
  bool has_other_code = false;
  for (const auto& [name, role] : roles) {
    if (role == FileRole::mutated && is_driver(name)) {
      drivers.push_back(name);
    } else if (role == FileRole::mutated) {
      has_other_code = true;
    }
  }
  if (has_other_code && session.config().sources.empty()) {
    std::ranges::for_each(drivers, [&](const std::string& name) { roles[name] = FileRole::test; });
  }
}

Roles assign_roles(Workspace& workspace) {
  const Session& session = workspace.session();
  const WorkCopy& copy = workspace.copy();
  Roles roles;
  for (const auto& [name, file] : session.inventory) {
    if ((file.is_code || may_be_header(name, file)) && !is_hidden(name)) {
      roles[name] = role_of(name, copy.original_text(name), session.config());
    }
  }
  mark_test_drivers(workspace, roles);
  return roles;
}

void warn_of_idle_patterns(Session& session, const Roles& roles) {
  for (const auto& [key, patterns] : {std::pair("sources", &session.config().sources),
                                      std::pair("exclude", &session.config().exclude)}) {
    for (const std::string& pattern : *patterns) {
      if (std::ranges::none_of(
              roles, [&](const auto& file) { return path_matches(pattern, file.first); })) {
        session.warn(
            fmt::format("'{}' in '{}' of assay.toml matches no C or C++ file.", pattern, key));
      }
    }
  }
}

/// Tests are parsed too, since they instantiate the project's templates; other people's code is
/// not.
bool is_worth_parsing(const Unit& unit, const WorkCopy& copy, const Roles& roles) {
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
  return identity;
}

void identify_compilers(PlanInput& input, BuildRunner& runner) {
  for (const Unit& unit : input.units) {
    if (!input.compilers.contains(identity_key(unit))) {
      input.compilers[identity_key(unit)] = ask_compiler(unit, runner);
    }
  }
}

std::vector<Pattern> patterns_for(Session& session) {
  check_patterns(session.catalog.patterns);
  std::vector<Pattern> patterns = session.catalog.patterns;
  std::ranges::copy(built_in_patterns(), std::back_inserter(patterns));
  std::vector<std::string> ids;
  std::ranges::transform(patterns, std::back_inserter(ids), &Pattern::id);
  for (const std::string& glob : session.config().skip_patterns) {
    if (std::ranges::none_of(ids, [&](const std::string& id) { return name_matches(glob, id); })) {
      throw bad_input("{}: '{}' in 'skip_patterns' matches no pattern.{}\n'assay catalog list "
                      "--patterns' names them.",
                      config_file_name, glob, suggestion(glob, ids));
    }
    std::erase_if(patterns, [&](const Pattern& pattern) { return name_matches(glob, pattern.id); });
  }
  const std::vector<std::string>& operators = session.config().mutation.operators;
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

PlanInput gather_input(Workspace& workspace, const Roles& roles) {
  const WorkCopy& copy = workspace.copy();
  PlanInput input{.root = copy.source(),
                  .settings = workspace.session().config().mutation,
                  .jobs = workspace.session().jobs};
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
  input.settings.patterns = patterns_for(workspace.session());
  add_texts(input, copy);
  for (const Unit& unit : workspace.units()) {
    if (is_worth_parsing(unit, copy, roles)) {
      input.units.push_back(unit);
    }
  }
  return input;
}

std::string key_of(const PlanInput& input, const Roles& roles) {
  return hash_of(pack(Json{assay_build_id(), input.units, roles, input.settings}));
}

/// A new header can take the place of one that a unit read, so the headers' names are in the key.
void remember_units(PlanInput& input, const Roles& roles, Store& store, bool fresh) {
  Roles headers = roles;
  std::erase_if(headers, [](const auto& file) { return is_source_file(file.first); });
  const std::string key =
      hash_of(pack(Json{assay_build_id(), input.selected, headers, input.settings}));
  input.keep = [&store, key](const std::string& slot, const Json& value) {
    store.save_cached("unit/" + slot, key, value);
  };
  input.recall = [&store, key, fresh](const std::string& slot) {
    return fresh ? std::nullopt : store.cached("unit/" + slot, key);
  };
}

bool is_current(const Plan& plan, const PlanInput& input) {
  return std::ranges::all_of(
      plan.inputs, [&](const auto& file) { return input.hash_of_file(file.first) == file.second; });
}

PlanOutcome parse_project(Workspace& workspace, PlanInput& input) {
  const Phase phase(workspace.session(), "parse");
  identify_compilers(input, workspace.runner());
  Progress progress(workspace.session().console, "Parsing " + count_of(input.units.size(), "file"),
                    input.units.size());
  return make_plan(input, progress);
}

bool lacks_a_file(const ParseFailure& failure) {
  return contains(failure.diagnostics, "file not found") ||
         contains(failure.diagnostics, "no such file");
}

/// The build may yet generate what is missing; or it fails too, and that is what the user must
/// hear.
bool calls_for_a_build(const ParseFailure& failure) {
  return !failure.lost_files.empty() || lacks_a_file(failure);
}

void build_as_it_is(Workspace& workspace, const Plan& plan) {
  const std::string label = "Building the project as it is, for the files that it generates";
  if (workspace.copy().altered().empty() || !workspace.build_with_progress(label).succeeded()) {
    workspace.show({}, plan);
    if (const BuildResult result = workspace.build_with_progress(label); !result.succeeded()) {
      refuse_failed_build("build", result.process, workspace.copy());
    }
  }
}

void report_failures(PlanOutcome& outcome, const PlanInput& input, const Roles& roles) {
  for (const ParseFailure& failure : outcome.failures) {
    const std::string name = relative_to(failure.unit.file, input.root);
    const std::string errors =
        quote_tail(replace_all(failure.diagnostics, input.root.string() + "/", ""), 6);
    if (input.selected.contains(name) || !failure.lost_files.empty()) {
      const std::string lost = input.selected.contains(name) ? name : failure.lost_files.front();
      throw bad_input(
          "Clang, which assay parses with, cannot parse {}:\n{}"
          "Leave the code out with exclude = [\"{}\"] in assay.toml, or hide what Clang does "
          "not know behind #ifndef __clang__.",
          name, errors, lost);
    }
    if (const auto role = roles.find(name); role != roles.end() && role->second == FileRole::test) {
      outcome.plan.warnings.push_back(
          fmt::format("Clang cannot parse {}, so its tests are not inspected, and what only it "
                      "instantiates is mutated without knowing the types:\n{}",
                      name, errors.substr(0, errors.size() - 1)));
    }
  }
}

Json stored_form_of(Plan plan) {
  Json mutants = packed_list(std::exchange(plan.mutants, {}));
  const auto hooks = std::exchange(plan.hooks, {});
  Json stored = plan;
  stored["mutants"] = std::move(mutants);
  for (const auto& [file, list] : hooks) {
    stored["hooks"][file] = packed_list(list);
  }
  return stored;
}

Plan obtain_plan(Workspace& workspace, PlanInput& input, const Roles& roles, bool fresh) {
  Store& store = workspace.session().store;
  const std::string key = key_of(input, roles);
  if (const auto cached = fresh ? std::nullopt : store.cached("plan", key)) {
    if (Plan plan = cached->get<Plan>(); is_current(plan, input)) {
      return plan;
    }
  }
  PlanOutcome outcome = parse_project(workspace, input);
  if (std::ranges::any_of(outcome.failures, calls_for_a_build)) {
    build_as_it_is(workspace, outcome.plan);
    if (std::ranges::any_of(outcome.failures, lacks_a_file)) {
      outcome = parse_project(workspace, input);
    }
  }
  report_failures(outcome, input, roles);
  store.save_cached("plan", key, stored_form_of(outcome.plan));
  return std::move(outcome.plan);
}

} // namespace

Survey survey_project(Workspace& workspace, bool fresh) {
  Session& session = workspace.session();
  const Roles roles = assign_roles(workspace);
  warn_of_idle_patterns(session, roles);
  PlanInput input = gather_input(workspace, roles);
  remember_units(input, roles, session.store, fresh);
  Survey survey{.plan = obtain_plan(workspace, input, roles, fresh)};
  survey.key = hash_of(key_of(input, roles) + pack(survey.plan.inputs));
  for (const std::string& warning : survey.plan.warnings) {
    session.warn(warning);
  }
  for (const auto& [name, role] : roles) {
    if (role != FileRole::mutated) {
      survey.left_out[name] = name_of(role);
    } else if (survey.plan.read_by.contains(name)) {
      survey.texts[name] = std::move(input.texts[name]);
    } else if (session.inventory.at(name).is_code) {
      survey.left_out[name] = "not built";
    }
  }
  for (const Unit& unit : input.units) {
    if (const std::string name = relative_to(unit.file, input.root); !roles.contains(name)) {
      survey.left_out[name.starts_with("../") ? relative_to(unit.file, workspace.copy().folder())
                                              : name] = name_of(FileRole::generated);
    }
  }
  input.texts.clear();
  survey.input = std::move(input);
  return survey;
}

std::map<std::string, std::string> foreign_inputs(const Survey& survey,
                                                  const Inventory& inventory) {
  std::map<std::string, std::string> inputs = survey.plan.inputs;
  std::erase_if(inputs, [&](const auto& input) {
    const auto own = inventory.find(relative_to(input.first, survey.input.root));
    return own != inventory.end() && own->second.kind == ProjectFile::Kind::file;
  });
  return inputs;
}

PlanInput parser_input(Workspace& workspace, const Survey& survey) {
  PlanInput input = survey.input;
  add_texts(input, workspace.copy());
  identify_compilers(input, workspace.runner());
  return input;
}

std::vector<InspectedTest> inspect_with(const std::map<std::string, std::string>& texts,
                                        Workspace& workspace, const Survey& survey) {
  PlanInput input = parser_input(workspace, survey);
  for (const auto& [name, text] : texts) {
    input.texts[name] = text;
  }
  input.keep = nullptr; // What is stored is to stay that of the files as they are.
  return parse_project(workspace, input).plan.tests;
}

void warn_of_unbuilt_tests(Workspace& workspace, const Plan& plan) {
  Session& session = workspace.session();
  std::set<std::string> built;
  for (const Unit& unit : workspace.units()) {
    if (unit.output.empty() || !workspace.system().tracks_headers() ||
        fs::exists(fs::path(unit.directory) / unit.output)) {
      built.insert(relative_to(unit.file, workspace.copy().source()));
    }
  }
  const auto is_built = [&](const std::string& name) {
    const auto readers = plan.read_by.find(name);
    return built.contains(name) ||
           (readers != plan.read_by.end() &&
            std::ranges::any_of(readers->second,
                                [&](const std::string& unit) { return built.contains(unit); }));
  };
  std::vector<std::string> unbuilt;
  for (const auto& [name, file] : session.inventory) {
    if (is_source_file(name) && !is_hidden(name) && !is_built(name) &&
        role_of(name, file.content, session.config()) == FileRole::test &&
        (declares_tests(file.content) ||
         (contains(to_lower(name), "test") && defines_main(file.content)))) {
      unbuilt.push_back(name);
    }
  }
  if (!unbuilt.empty()) {
    session.warn(
        fmt::format("no target builds {}, so the tests there do not run and count for nothing: {}. "
                    "Add them to the build, or to 'exclude' in assay.toml.",
                    count_of(unbuilt.size(), "test file"), some_of(unbuilt, 10)));
  }
}

} // namespace assay
