#include "incremental/fingerprints.h"

#include "execution/oracle.h"
#include "support/elf.h"
#include "support/glob.h"
#include "support/hash.h"
#include "support/placeholder.h"

#include <algorithm>
#include <random>

namespace assay {
namespace {

Version version_of_value(const Json& value) {
  return short_hash_of(pack(value));
}

Json description_of(const TestCommand& command, const Environment& inherited) {
  Environment own = command.environment;
  std::erase_if(own, [&](const auto& variable) {
    return value_in(inherited, variable.first) == variable.second;
  });
  const PassRules& rules = command.rules;
  return {command.argv,
          command.directory,
          own,
          command.timeout,
          command.reads_results,
          command.results_file,
          command.failure_sign,
          command.input,
          command.oracle != nullptr ? command.oracle->name : "",
          command.oracle_data,
          rules.will_fail,
          rules.pass_patterns,
          rules.fail_patterns,
          rules.skip_patterns,
          rules.skip_status.value_or(-1),
          rules.may_crash,
          rules.is_final};
}

Version version_of_commands(const Program& program, const Environment& inherited) {
  Json all{description_of(program.command, inherited), program.before.size()};
  for (const auto* commands : {&program.before, &program.after}) {
    for (const TestCommand& command : *commands) {
      all.push_back(description_of(command, inherited));
    }
  }
  return version_of_value(all);
}

/// What goes into a program, and is not C or C++.
bool may_be_linked(const std::string& name) {
  static const std::vector<std::string> kinds{"*.a",   "*.o",  "*.so",  "*.so.*", "*.s",  "*.S",
                                              "*.asm", "*.ld", "*.lds", "*.map",  "*.cu", "*.m",
                                              "*.mm",  "*.f",  "*.f90", "*.rs",   "*.in"};
  return any_name_matches(kinds, fs::path(name).filename().native());
}

/// The inputs of the build that the parse does not show as the project's own code.
std::map<std::string, std::string> other_inputs(const Workspace& workspace,
                                                const ParseResult& parsed) {
  const Inventory& inventory = workspace.project().inventory;
  const bool parsed_all = parsed.input.units.size() == workspace.units().size();
  std::map<std::string, std::string> versions;
  for (const auto& [name, file] : inventory) {
    const bool is_unseen = file.is_code && !parsed_all && !parsed.plan.read_by.contains(name);
    if (is_unseen || is_build_file(name) || may_be_linked(name)) {
      versions[name] = file.version;
    }
  }
  for (const std::string& name :
       workspace.record().read_by_tools().value_or(std::set<std::string>())) {
    versions[name] = inventory.at(name).version;
  }
  // As they are now, since the build may have generated them again after the parse.
  for (const auto& [path, hash] : foreign_inputs(parsed, inventory)) {
    versions[path] = hash_of(try_read_file(path).value_or(""));
  }
  for (const Unit& unit : workspace.units()) {
    if (!inventory.contains(relative_to(unit.file, workspace.copy().source()))) {
      versions[unit.file] = hash_of(try_read_file(unit.file).value_or(""));
    }
  }
  return versions;
}

/// Changes when the same code gives other programs, through some input that assay does not know of.
std::string build_epoch(const ProgramVersions& now, const ProbedCode& probed, Cache& cache) {
  const Cached<ProgramVersions> programs = cache.programs(probed.parsed, probed.instrumented);
  ProgramVersions known = programs.find().value_or(ProgramVersions());
  const bool differ = std::ranges::any_of(now, [&](const auto& binary) {
    return known.try_emplace(binary.first, binary.second).first->second != binary.second;
  });
  if (differ) {
    cache.build_epoch().keep(hash_of(pack(now)));
  }
  programs.keep(differ ? now : known);
  return cache.build_epoch().find().value_or("");
}

Json edit_of(const PlannedMutant& planned) {
  Json edit{planned.shares_state, planned.runs_at_compile_time};
  for (const Edit& one : planned.mutant.edits) {
    edit.push_back({one.file, one.original, one.replacement});
  }
  return edit;
}

} // namespace

Fingerprints::Fingerprints(const ProbedCode& probed, Cache& cache)
    : workspace_(probed.workspace), cache_(cache), tests_(probed.tests),
      exposures_(probed.exposures), probe_(exposures_.probe),
      code_(code_versions(workspace_.copy(), probed.parsed, exposures_.points, probed.tests)) {
  const Environment inherited = neutral_environment();
  for (const Program& program : probed.tests.programs) {
    commands_.push_back(version_of_commands(program, inherited));
  }
  for (const TestBatch& batch : probe_.batches) {
    batches_.push_back(version_of_batch(batch, probed.tests));
  }
  for (const auto& [point, version] : code_.entries) {
    functions_.insert(version);
    for (const std::uint32_t batch : probe_.points[point].reached) {
      batches_[batch] += version;
    }
  }
  everything_ = code_.whole;
  for (const Version batch : batches_) {
    everything_ += batch;
  }
  for (const std::string& read : probed.tests.whole ? probed.tests.whole->reads : Reads()) {
    // Its runner also reads the files of the build, which are accounted for already.
    everything_ += read.starts_with('/') || read.starts_with("tree/") ? version_of_file(read) : 0;
  }
  const LockedProject& project = workspace_.project();
  const LimitConfig& limits = project.config.limits;
  // The base revision's tests have not been parsed, so nothing is known of their parts.
  const Version whole =
      probed.base_tests.empty() ? 0 : version_of_value({code_.whole, probed.base_tests});
  shared_inputs_ = hash_of(pack(
      {workspace_.units(), code_.common, whole, other_inputs(workspace_, probed.parsed),
       build_epoch(binaries_, probed, cache), cache.machine_epoch(workspace_.record().outside()),
       build_recipe(project, project.inventory, project.tools), workspace_.choice().settings,
       limits.memory_mb, limits.output_mb, limits.disk_mb, limits.processes}));
}

Version Fingerprints::version_of_file(const std::string& read) {
  const auto [known, is_new] = files_.try_emplace(read);
  if (!is_new) {
    return known->second;
  }
  if (read == unknown_reads || read.starts_with('/')) {
    return known->second = version_outside(read);
  }
  const std::string path = path_of_read(read);
  const fs::path& copy = workspace_.copy().folder();
  std::error_code ignored;
  const fs::path file = fs::canonical(copy / path, ignored);
  if (file.empty()) { // It is missing, or the test itself made it.
    return 0;
  }
  const std::string ending = read.substr(path.size());
  return known->second = relative_inside(file, copy) ? version_inside(file, ending)
                                                     : version_outside(file.native() + ending);
}

Version Fingerprints::version_outside(const std::string& read) {
  // What is unknown is never the same again, after this command.
  static const std::string this_command = std::to_string(std::random_device()());
  const std::string state = read == unknown_reads ? this_command : state_of_read(read);
  cache_.outside[read] = state;
  return state.empty() ? 0 : short_hash_of(read + state);
}

Version Fingerprints::version_inside(const fs::path& file, std::string_view ending) {
  const WorkCopy& copy = workspace_.copy();
  const std::string name = relative_to(file, copy.source());
  if (ending == "/.") {
    const bool is_data = copy.has_file(name) && !workspace_.project().inventory.at(name).is_code;
    return short_hash_of(name + (is_data ? workspace_.project().inventory.at(name).version : ""));
  }
  if (fs::is_directory(file)) {
    return short_hash_of(name + state_of_read(file / ""));
  }
  if (const auto placeholder = read_placeholder(file)) { // It holds its original's version.
    return short_hash_of(name + *placeholder);
  }
  const std::string bytes = try_read_file(file).value_or("");
  if (is_elf_file(file) && !copy.has(name)) {
    // Any edit changes its bytes, and the functions in it are accounted for one by one.
    binaries_[name] = short_hash_of(bytes);
    return code_.programs[file];
  }
  return short_hash_of(name + bytes);
}

Version Fingerprints::version_of(const PlannedMutant& planned,
                                 const PointExposure& exposure) const {
  const bool is_linked = std::ranges::any_of(probe_.deciding(exposure), [&](std::uint32_t group) {
    return tests_.groups[group].is_linked;
  });
  return version_of_value({edit_of(planned), exposure.reached.empty(), is_linked,
                           probe_.sources_compiled.contains(planned.mutant.file)});
}

/// Of its command, its tests' bodies and the files that it reads. The constructor adds the
/// functions that it runs.
Version Fingerprints::version_of_batch(const TestBatch& batch, const TestSet& set) {
  Json parts{commands_[batch.program],
             code_.programs[program_path(set.programs[batch.program].command)]};
  for (const TestIndex test : batch.tests) {
    parts.push_back({set.tests[test].name, code_.tests[test]});
  }
  Version reads = 0;
  for (const std::string& path : batch.reads) {
    reads += version_of_file(path);
  }
  parts.push_back(reads);
  return version_of_value(parts);
}

Version Fingerprints::version_of_all(const std::vector<std::uint32_t>& batches) const {
  Version all = 0;
  for (const std::uint32_t batch : batches) {
    all += batches_[batch];
  }
  return all;
}

DependencyFingerprint Fingerprints::of(std::size_t mutant, const Decision& decision) {
  const PlannedMutant& planned = exposures_.plan.mutants[mutant];
  if (decision.verdict.method == Method::build) {
    return of_build(planned);
  }
  const PointExposure& exposure = *exposures_.of_switch(mutant);
  const Footprint& footprint = decision.footprint;
  DependencyFingerprint fingerprint{.mutant = version_of(planned, exposure),
                                    .tests = footprint.killer ? batches_[*footprint.killer]
                                             : footprint.is_everything
                                                 ? everything_
                                                 : version_of_all(probe_.deciding(exposure)),
                                    .rests_on_one_test = footprint.killer.has_value(),
                                    .rests_on_everything = footprint.is_everything};
  for (const std::uint32_t point : footprint.entered) {
    fingerprint.functions.push_back(code_.entries.at(point));
  }
  for (const std::string& path : footprint.reads) {
    fingerprint.files[path] = version_of_file(path);
  }
  return fingerprint;
}

DependencyFingerprint Fingerprints::of_build(const PlannedMutant& planned) const {
  return {.mutant = version_of_value(edit_of(planned)), .tests = everything_};
}

bool Fingerprints::holds(std::size_t mutant, const StoredVerdict& stored) {
  const PlannedMutant& planned = exposures_.plan.mutants[mutant];
  const PointExposure* exposure = exposures_.of_switch(mutant);
  const DependencyFingerprint& fingerprint = stored.fingerprint;
  if (stored.verdict.method == Method::build || exposure == nullptr) {
    const DependencyFingerprint now = of_build(planned);
    return fingerprint.mutant == now.mutant && fingerprint.tests == now.tests;
  }
  const auto is_the_killer = [&](std::uint32_t batch) {
    return batches_[batch] == fingerprint.tests ||
           batches_[probe_.group_of[batch]] == fingerprint.tests;
  };
  const bool tests_hold =
      fingerprint.rests_on_one_test
          ? std::ranges::any_of(exposure->infected, is_the_killer)
          : fingerprint.tests == (fingerprint.rests_on_everything
                                      ? everything_
                                      : version_of_all(probe_.deciding(*exposure)));
  return fingerprint.mutant == version_of(planned, *exposure) && tests_hold &&
         std::ranges::all_of(fingerprint.functions,
                             [&](Version one) { return functions_.contains(one); }) &&
         std::ranges::all_of(fingerprint.files, [&](const auto& file) {
           return version_of_file(file.first) == file.second;
         });
}

} // namespace assay
