#include "runner/footings.h"

#include "support/elf.h"
#include "support/glob.h"
#include "support/hash.h"
#include "support/placeholder.h"

#include <algorithm>

namespace assay {
namespace {

Version version_of(const Json& value) {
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
          command.scenario_case,
          command.trace_model,
          rules.will_fail,
          rules.pass_patterns,
          rules.fail_patterns,
          rules.skip_patterns,
          rules.skip_status.value_or(-1)};
}

Version version_of_commands(const Program& program, const Environment& inherited) {
  Json all{description_of(program.command, inherited), program.before.size()};
  for (const auto* commands : {&program.before, &program.after}) {
    for (const TestCommand& command : *commands) {
      all.push_back(description_of(command, inherited));
    }
  }
  return version_of(all);
}

/// What goes into a program, and is not C or C++.
bool may_be_linked(const std::string& name) {
  static const std::vector<std::string> kinds{"*.a",   "*.o",  "*.so",  "*.so.*", "*.s",  "*.S",
                                              "*.asm", "*.ld", "*.lds", "*.map",  "*.cu", "*.m",
                                              "*.mm",  "*.f",  "*.f90", "*.rs",   "*.in"};
  return any_name_matches(kinds, fs::path(name).filename().native());
}

/// The inputs of the build that the parse does not show as the project's own code.
std::map<std::string, std::string> other_inputs(const Workspace& workspace, const Survey& survey) {
  const Inventory& inventory = workspace.session().inventory;
  const bool parsed_all = survey.input.units.size() == workspace.units().size();
  std::map<std::string, std::string> versions;
  for (const auto& [name, file] : inventory) {
    const bool is_unseen = file.is_code && !parsed_all && !survey.plan.read_by.contains(name);
    if (is_unseen || is_build_file(name) || may_be_linked(name)) {
      versions[name] = file.version;
    }
  }
  // As they are now, since the build may have generated them again after the parse.
  for (const auto& [path, hash] : foreign_inputs(survey, inventory)) {
    versions[path] = hash_of(try_read_file(path).value_or(""));
  }
  for (const Unit& unit : workspace.units()) {
    if (!inventory.contains(relative_to(unit.file, workspace.copy().source()))) {
      versions[unit.file] = hash_of(try_read_file(unit.file).value_or(""));
    }
  }
  return versions;
}

Json edit_of(const PlannedMutant& planned) {
  Json edit{planned.shares_state, planned.runs_at_compile_time};
  for (const Edit& one : planned.mutant.edits) {
    edit.push_back({one.file, one.original, one.replacement});
  }
  return edit;
}

Version version_of(const PlannedMutant& planned, const PointExposure& exposure) {
  return version_of({edit_of(planned), exposure.reached.empty()});
}

} // namespace

Footings::Footings(const Workspace& workspace, const Survey& survey, const PointTable& points,
                   const TestSet& set, const Probe& probe, const TestChoice& choice)
    : workspace_(workspace), probe_(probe), code_(code_versions(workspace, survey, points, set)) {
  const Environment inherited = neutral_environment();
  for (const Program& program : set.programs) {
    commands_.push_back(version_of_commands(program, inherited));
  }
  for (const Piece& piece : probe.pieces) {
    pieces_.push_back(version_of_piece(piece, set));
  }
  for (const auto& [point, version] : code_.entries) {
    functions_.insert(version);
    for (const std::uint32_t piece : probe.points[point].reached) {
      pieces_[piece] += version;
    }
  }
  everything_ = code_.whole;
  for (const Version piece : pieces_) {
    everything_ += piece;
  }
  const Config& config = workspace.session().config();
  const LimitConfig& limits = config.limits;
  // Stand-ins have not been parsed, so nothing is known of their parts.
  const Version whole = choice.stand_ins.empty() ? 0 : version_of({code_.whole, choice.stand_ins});
  basis_ = hash_of(pack({assay_build_id(), workspace.units(), code_.common, whole,
                         other_inputs(workspace, survey), epoch(survey, choice),
                         build_recipe(workspace.session().project, workspace.session().tools),
                         limits.memory_mb, limits.output_mb, limits.disk_mb, limits.processes}));
}

/// It changes when the same code gives other programs, by some input that nothing here knows of.
std::string Footings::epoch(const Survey& survey, const TestChoice& choice) const {
  Store& store = workspace_.session().store;
  const std::string code = hash_of(pack({survey.key, choice.stand_ins}));
  auto known =
      store.cached("programs", code).value_or(Json::object()).get<std::map<std::string, Version>>();
  const bool differ = std::ranges::any_of(binaries_, [&](const auto& binary) {
    return known.try_emplace(binary.first, binary.second).first->second != binary.second;
  });
  if (differ) {
    store.save_cached("epoch", "", hash_of(pack(binaries_)));
  }
  store.save_cached("programs", code, differ ? binaries_ : known);
  return store.cached("epoch", "").value_or("").get<std::string>();
}

Version Footings::version_of_file(const std::string& path) {
  const auto [known, is_new] = files_.try_emplace(path);
  if (!is_new) {
    return known->second;
  }
  const WorkCopy& copy = workspace_.copy();
  if (path.empty()) { // It is not known what was read.
    for (const auto& [name, file] : workspace_.session().inventory) {
      known->second += short_hash_of(name + file.version);
    }
    return known->second;
  }
  const fs::path file = copy.folder() / path;
  if (const auto placeholder = read_placeholder(file)) { // It holds its original's version.
    return known->second = short_hash_of(path + *placeholder);
  }
  const std::optional<std::string> bytes = try_read_file(file);
  if (bytes && is_elf_file(file) && !copy.has(relative_to(file, copy.source()))) {
    // Any edit changes its bytes, and the functions in it are accounted for one by one.
    binaries_[path] = short_hash_of(*bytes);
    known->second = code_.programs[file];
  } else if (bytes) { // Otherwise the test itself made it.
    known->second = short_hash_of(path + *bytes);
  }
  return known->second;
}

/// But for the functions that it runs.
Version Footings::version_of_piece(const Piece& piece, const TestSet& set) {
  Json parts{commands_[piece.program],
             code_.programs[program_path(set.programs[piece.program].command)]};
  for (const TestIndex test : piece.tests) {
    parts.push_back({set.tests[test].name, code_.tests[test]});
  }
  Version reads = 0;
  for (const std::string& path : piece.reads) {
    reads += version_of_file(path);
  }
  parts.push_back(reads);
  return version_of(parts);
}

Version Footings::version_of_all(const std::vector<std::uint32_t>& pieces) const {
  Version all = 0;
  for (const std::uint32_t piece : pieces) {
    all += pieces_[piece];
  }
  return all;
}

Footing Footings::of_switch(const PlannedMutant& planned, const PointExposure& exposure,
                            const Trace& trace) {
  Footing footing{.mutant = version_of(planned, exposure),
                  .tests = trace.killer
                               ? pieces_[*trace.killer]
                               : version_of_all(probe_.deciding(exposure, planned.shares_state)),
                  .rests_on_one_test = trace.killer.has_value()};
  for (const std::uint32_t point : trace.entered) {
    footing.functions.push_back(code_.entries.at(point));
  }
  for (const std::string& path : trace.reads) {
    if (const Version version = version_of_file(path); version != 0) {
      footing.files[path] = version;
    }
  }
  return footing;
}

Footing Footings::of_build(const PlannedMutant& planned) const {
  return {.mutant = version_of(edit_of(planned)), .tests = everything_};
}

bool Footings::holds(const StoredVerdict& stored, const PlannedMutant& planned,
                     const PointExposure* exposure) {
  const Footing& footing = stored.footing;
  if (stored.verdict.method == Method::build || exposure == nullptr) {
    const Footing now = of_build(planned);
    return footing.mutant == now.mutant && footing.tests == now.tests;
  }
  const auto is_the_killer = [&](std::uint32_t piece) {
    return pieces_[piece] == footing.tests || pieces_[probe_.group_of[piece]] == footing.tests;
  };
  const bool tests_hold =
      footing.rests_on_one_test
          ? std::ranges::any_of(exposure->infected, is_the_killer)
          : footing.tests == version_of_all(probe_.deciding(*exposure, planned.shares_state));
  return footing.mutant == version_of(planned, *exposure) && tests_hold &&
         std::ranges::all_of(footing.functions,
                             [&](Version one) { return functions_.contains(one); }) &&
         std::ranges::all_of(footing.files, [&](const auto& file) {
           return version_of_file(file.first) == file.second;
         });
}

} // namespace assay
