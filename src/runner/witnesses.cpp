#include "runner/witnesses.h"

#include "fuzz/ledger.h"
#include "runner/witness_tests.h"
#include "support/text.h"
#include "witness/harness_source.h"
#include "witness/scanner.h"
#include "witness/search.h"
#include "witness/test_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

using namespace witness;

Api api_of(Campaign& campaign, const std::vector<Unit>& units, bool includes_sources) {
  const PlanInput input = parser_input(campaign.workspace(), campaign.survey());
  Progress progress(campaign.session().console,
                    "Reading the signatures in " + count_of(units.size(), "file"), units.size());
  Api api = scan_api(units, input, includes_sources, progress);
  add_fuzz_targets(campaign, api);
  return api;
}

std::string function_at(const Plan& plan, const std::string& file, Span span) {
  const auto functions = plan.functions.find(file);
  const FunctionSpan* function =
      functions != plan.functions.end() ? function_around(functions->second, span) : nullptr;
  return function != nullptr ? function->name : "";
}

class WitnessFinder {
public:
  WitnessFinder(Campaign& campaign, const std::vector<std::size_t>& mutants,
                const WitnessOptions& options)
      : campaign_(campaign), session_(campaign.session()), plan_(campaign.survey().plan),
        options_(options), ledger_(session_.project.state_folder() / "witnesses.jsonl"),
        units_(units_to_scan(campaign)), api_(api_of(campaign, units_, options.includes_sources)),
        bench_(campaign, units_) {
    std::map<std::size_t, Functions> switched_in;
    for (const auto& [file, hooks] : campaign.points().hooks()) {
      for (const auto& [hook, point] : hooks) {
        note_hook(*hook, point, function_at(plan_, file, hook->span), switched_in);
      }
    }
    for (const std::size_t index : mutants) {
      mutants_.push_back(&plan_.mutants[index].mutant);
      quarries_.push_back(quarry_of(index, switched_in[index]));
    }
  }

  WitnessResult find() {
    const TestStyle style = test_style_of(campaign_, options_.framework);
    const fs::path harness = build_harness();
    const ScriptMaker maker(api_, left_out_);
    const Routes routes(api_, maker);
    std::vector<Hunt> hunts(quarries_.size());
    std::vector<Case> cases;
    if (!harness.empty()) {
      build_those_alone(routes);
      const Lab lab = bench_.lab(harness);
      hunts = hunt(maker, routes, lab);
      cases = cases_of(hunts, lab);
    }
    CheckedTests checked =
        write_and_check(cases, {campaign_, bench_, api_, style, quarries_, mutants_,
                                files_for(api_, called_), options_.folder});
    WitnessResult result{style.dialect.name, options_.seed, {}, checked.count, checked.file};
    for (std::size_t quarry = 0; quarry < quarries_.size(); ++quarry) {
      Witness witness = checked.witnesses.contains(quarry)
                            ? checked.witnesses[quarry]
                            : failure_of(quarry, hunts[quarry], routes);
      witness.code_hash = mutants_[quarry]->code_hash;
      result.mutants.push_back({*mutants_[quarry], std::move(witness)});
    }
    return result;
  }

private:
  void note_hook(const Hook& hook, std::uint32_t point, const std::string& function,
                 std::map<std::size_t, Functions>& switched_in) {
    if (hook.role == HookRole::mutant) {
      switched_in[hook.mutant].insert(function);
    } else if (is_probe(hook)) {
      coverage_[point] = function;
      coverage_[hook.role == HookRole::branch ? point + 1 : point] = function;
    }
  }

  /// For code outside functions, those of its class; or failing those, of the units that read it.
  Functions functions_around(const Mutant& mutant) const {
    const std::string owner = mutant.function.substr(0, mutant.function.rfind("::"));
    Functions functions{owner, fmt::format("{}::{}", owner, owner.substr(owner.rfind(':') + 1))};
    std::erase_if(functions,
                  [&](const std::string& name) { return !api_.functions.contains(name); });
    std::set<std::string> files = plan_.read_by.contains(mutant.file)
                                      ? plan_.read_by.at(mutant.file)
                                      : std::set<std::string>();
    files.insert(mutant.file);
    for (const std::string& file : functions.empty() ? files : std::set<std::string>()) {
      for (const FunctionSpan& function : plan_.functions.contains(file)
                                              ? plan_.functions.at(file)
                                              : std::vector<FunctionSpan>()) {
        functions.insert(function.name);
      }
    }
    return functions;
  }

  Quarry quarry_of(std::size_t index, Functions functions) const {
    const PlannedMutant& planned = plan_.mutants[index];
    Quarry quarry;
    if (planned.built_alone_because.empty()) {
      quarry.point = campaign_.points().point_of_mutant(index);
      quarry.signs = {quarry.point};
    }
    for (const Edit& edit : quarry.point == 0 ? planned.mutant.edits : std::vector<Edit>()) {
      std::ranges::copy(campaign_.points().lines_of(edit, plan_), std::back_inserter(quarry.signs));
      functions.insert(function_at(plan_, edit.file, {edit.offset, edit.offset}));
    }
    functions.insert(planned.mutant.function);
    functions.erase("");
    const bool is_in_function = std::ranges::any_of(
        functions, [&](const std::string& name) { return api_.functions.contains(name); });
    const bool is_inside =
        !function_at(plan_, planned.mutant.file,
                     {planned.mutant.edits[0].offset, planned.mutant.edits[0].offset})
             .empty();
    std::erase_if(functions, [&](const std::string& name) {
      return is_in_function && !api_.functions.contains(name);
    });
    quarry.functions = is_in_function || is_inside ? functions : functions_around(planned.mutant);
    return quarry;
  }

  std::set<std::uint32_t> wanted_callables() const {
    const ScriptMaker maker(api_, left_out_);
    const Routes routes(api_, maker);
    Callables leads;
    for (const Quarry& quarry : quarries_) {
      std::ranges::copy(routes.leads_to(quarry.functions), std::back_inserter(leads));
    }
    return maker.with_companions(leads);
  }

  /// False if the messages blame nothing that can be left out.
  bool leave_out_blamed(const std::string& diagnostics) {
    const std::size_t before = left_out_.size();
    const std::vector<std::uint32_t> files =
        blamed_in(diagnostics.substr(0, diagnostics.find("error")), file_marker);
    const std::vector<std::uint32_t> calls = blamed_in(diagnostics, call_marker);
    // An error in a header comes before any in a call, and may be the cause of those.
    if (!files.empty() &&
        blamed_in(diagnostics.substr(0, diagnostics.find('\n', diagnostics.find("error"))),
                  call_marker)
            .empty() &&
        (calls.empty() || !contains(diagnostics, "requested here"))) {
      const std::string file = files_for(api_, called_).at(files.back());
      std::ranges::copy_if(
          called_, std::inserter(left_out_, left_out_.end()),
          [&](std::uint32_t index) { return api_.callables[index].files.contains(file); });
    } else {
      left_out_.insert(calls.begin(), calls.end());
    }
    return left_out_.size() > before;
  }

  /// Empty if there is nothing to call.
  fs::path build_harness() {
    const Progress progress(session_.console, "Building a harness, with sanitizers", 0);
    const WorkCopy& copy = campaign_.workspace().copy();
    const auto include_of = [&](const std::string& file) {
      return include_lines(file, copy.source() / file, api_, copy);
    };
    for (called_ = wanted_callables(); !called_.empty(); called_ = wanted_callables()) {
      harness_ = bench_.harness_of(harness_source(api_, called_, include_of));
      const Built built = bench_.build(harness_);
      if (!built.file.empty()) {
        return built.file;
      }
      if (!leave_out_blamed(built.diagnostics)) {
        throw refusal("the harness does not build:\n{}It links the code under test with the "
                      "libraries that the project's programs use.",
                      quote_build_errors(built.diagnostics));
      }
    }
    return {};
  }

  void build_those_alone(const Routes& routes) {
    std::vector<std::size_t> alone;
    for (std::size_t quarry = 0; quarry < quarries_.size(); ++quarry) {
      if (quarries_[quarry].point == 0 && !routes.leads_to(quarries_[quarry].functions).empty()) {
        alone.push_back(quarry);
      }
    }
    std::optional<Progress> progress;
    if (!alone.empty()) {
      progress.emplace(session_.console,
                       fmt::format("Building {} one by one", count_of(alone.size(), "mutant")),
                       alone.size());
    }
    for (const std::size_t quarry : alone) {
      quarries_[quarry].program = bench_.build(harness_, mutants_[quarry]).file;
      if (quarries_[quarry].program.empty()) {
        quarries_[quarry] = {};
      }
      progress->advance();
    }
  }

  std::vector<Script> known_scripts(const ScriptMaker& maker) const {
    std::map<std::string, std::string> latest;
    for (const LedgerEntry& entry : ledger_.entries()) {
      latest[entry.cause] = entry.shrunk.value_or(entry.input);
    }
    std::set<std::string> seen;
    std::vector<Script> scripts;
    for (const Mutant* mutant : mutants_) {
      const std::optional<Script> script = seen.insert(latest[mutant->id]).second
                                               ? restored(latest[mutant->id], api_)
                                               : std::nullopt;
      if (script && std::ranges::all_of(*script, [&](const Step& step) {
            return called_.contains(step.callable) && maker.can_call(step.callable);
          })) {
        scripts.push_back(*script);
      }
    }
    return scripts;
  }

  std::vector<Hunt> hunt(const ScriptMaker& maker, const Routes& routes, const Lab& lab) {
    Vocabulary vocabulary = vocabulary_of(campaign_);
    const SearchInput input{api_,
                            maker,
                            routes,
                            coverage_,
                            std::move(vocabulary.words),
                            std::move(vocabulary.samples),
                            known_scripts(maker),
                            options_.seed,
                            options_.runs};
    Progress progress(session_.console,
                      "Searching for inputs that kill " + count_of(quarries_.size(), "mutant"),
                      search_rounds);
    return search(quarries_, input, lab, progress);
  }

  std::vector<Case> cases_of(const std::vector<Hunt>& hunts, const Lab& lab) {
    const auto record = [&](std::size_t quarry, const std::optional<std::string>& shrunk) {
      ledger_.add({saved(hunts[quarry].kill->script, api_), shrunk, mutants_[quarry]->id, "",
                   options_.seed, mutants_[quarry]->code_hash});
    };
    Kills kills;
    for (std::size_t quarry = 0; quarry < hunts.size(); ++quarry) {
      if (hunts[quarry].kill) {
        kills[quarry] = *hunts[quarry].kill;
        record(quarry, std::nullopt);
      }
    }
    Progress progress(session_.console, "Shrinking " + count_of(kills.size(), "input"),
                      kills.size());
    kills = shrink(std::move(kills), quarries_, api_, lab, progress);
    for (const auto& [quarry, kill] : kills) {
      record(quarry, saved(kill.script, api_));
    }
    return merge(kills, quarries_, lab);
  }

  Witness failure_of(std::size_t quarry, const Hunt& hunt, const Routes& routes) const {
    if (hunt.inputs == 0) {
      const Functions& functions = quarries_[quarry].functions;
      return {.search = Search::unsupported,
              .reason = "signature not supported: " + (functions.empty()
                                                           ? "the harness does not build with it"
                                                           : routes.obstacle_to(functions))};
    }
    const auto facts = api_.functions.find(mutants_[quarry]->function);
    if (hunt.is_infected && facts != api_.functions.end() && !facts->second.unseen_result.empty()) {
      return {.search = Search::unsupported,
              .reason = fmt::format(
                  "signature not supported: it returns a '{}', which a test cannot look at",
                  facts->second.unseen_result)};
    }
    return {.reason = fmt::format("no witness in {}: {}", count_of(hunt.inputs, "input"),
                                  why_no_witness(hunt))};
  }

  Campaign& campaign_;
  Session& session_;
  const Plan& plan_;
  const WitnessOptions& options_;
  Ledger ledger_;
  std::vector<Unit> units_;
  Api api_;
  WitnessBench bench_;
  std::vector<const Mutant*> mutants_;
  std::vector<Quarry> quarries_;
  std::map<std::uint32_t, std::string> coverage_;
  std::set<std::uint32_t> called_;   ///< By the harness.
  std::set<std::uint32_t> left_out_; ///< Since a call of them does not build.
  BenchProgram harness_;
};

} // namespace

WitnessResult find_witnesses(Campaign& campaign, const std::vector<std::size_t>& mutants,
                             const WitnessOptions& options) {
  if (mutants.empty()) {
    const Dialect dialect = test_style_of(campaign, options.framework).dialect;
    return {
        .framework = dialect.name, .seed = options.seed, .file = test_file({}, "", dialect, false)};
  }
  campaign.build();
  WitnessResult result = WitnessFinder(campaign, mutants, options).find();
  std::map<std::string, Witness> witnesses;
  for (const auto& [mutant, witness] : result.mutants) {
    witnesses[mutant.id] = witness;
  }
  campaign.session().store.save_witnesses(witnesses);
  return result;
}

} // namespace assay
