#include "workflows/witness/find_witnesses.h"

#include "fuzz/ledger.h"
#include "support/text.h"
#include "witness/harness_source.h"
#include "witness/scanner.h"
#include "witness/search.h"
#include "workflows/witness/test_check.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

using namespace witness;

Api api_of(const Built& built, const std::vector<Unit>& units, bool includes_sources,
           Console& console) {
  const PlanInput input = parser_input(*built.workspace, built.parsed);
  Progress progress(console, "Reading the signatures in " + count_of(units.size(), "file"),
                    units.size());
  Api api = scan_api(units, input, includes_sources, progress);
  add_fuzz_targets(built, api);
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
  WitnessFinder(const Built& built, const std::vector<std::size_t>& mutants,
                const WitnessOptions& options, Console& console)
      : built_(built), console_(console), plan_(built.parsed.plan), options_(options),
        ledger_(built.workspace->project().state_folder() / "witnesses.jsonl"),
        units_(units_to_scan(built)),
        api_(api_of(built, units_, options.includes_sources, console)), programs_(built, units_) {
    std::map<std::size_t, Functions> switched_in;
    for (const auto& [file, hooks] : built.points.hooks()) {
      for (const auto& [hook, point] : hooks) {
        note_hook(*hook, point, function_at(plan_, file, hook->span), switched_in);
      }
    }
    for (const std::size_t index : mutants) {
      mutants_.push_back(&plan_.mutants[index].mutant);
      targets_.push_back(target_of(index, switched_in[index]));
    }
  }

  WitnessResult find() {
    const TestStyle style = test_style_of(built_, options_.framework, options_.wants_cpp);
    const fs::path harness = build_harness();
    const ScriptMaker maker(api_, left_out_);
    const Routes routes(api_, maker);
    std::vector<SearchOutcome> searches(targets_.size());
    std::vector<Case> cases;
    if (!harness.empty()) {
      build_those_alone(routes);
      const HarnessRunner runner = programs_.runner(harness);
      searches = run_search(maker, routes, runner);
      cases = cases_of(searches, runner);
    }
    CheckedTests checked = write_and_check(
        cases,
        {built_, console_, programs_, api_, style, targets_, mutants_, files_for(api_, called_),
         options_.file ? std::optional(fs::path(*options_.file).parent_path().string())
                       : std::nullopt});
    WitnessResult result{style.dialect.name, options_.seed, {}, checked.count, checked.file};
    if (style.dialect.is_c() && checked.count > 0) {
      result.steps = steps_to_add(options_.file.value_or("witnesses.c"), built_, units_);
    }
    for (std::size_t target = 0; target < targets_.size(); ++target) {
      Witness witness = checked.witnesses.contains(target)
                            ? checked.witnesses[target]
                            : failure_of(target, searches[target], routes);
      witness.code_hash = mutants_[target]->code_hash;
      result.mutants.push_back({*mutants_[target], std::move(witness)});
    }
    return result;
  }

private:
  void note_hook(const Hook& hook, std::uint32_t point, const std::string& function,
                 std::map<std::size_t, Functions>& switched_in) {
    if (hook.role == HookRole::mutant) {
      switched_in[hook.mutant].insert(function);
    } else if (is_coverage_hook(hook)) {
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

  TargetMutant target_of(std::size_t index, Functions functions) const {
    const PlannedMutant& planned = plan_.mutants[index];
    TargetMutant target;
    // An entry's switch does not show whether an input gets to the edited lines.
    if (planned.built_alone_because.empty() && !planned.mutant.is_patch()) {
      target.point = built_.points.point_of_mutant(index);
      target.signs = {target.point};
    }
    for (const Edit& edit : target.point == 0 ? planned.mutant.edits : std::vector<Edit>()) {
      std::ranges::copy(built_.points.lines_of(edit, plan_), std::back_inserter(target.signs));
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
    target.functions = is_in_function || is_inside ? functions : functions_around(planned.mutant);
    return target;
  }

  std::set<std::uint32_t> wanted_callables() const {
    const ScriptMaker maker(api_, left_out_);
    const Routes routes(api_, maker);
    Callables leads;
    for (const TargetMutant& target : targets_) {
      std::ranges::copy(routes.leads_to(target.functions), std::back_inserter(leads));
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
    const Progress progress(console_, "Building a harness, with sanitizers", 0);
    const WorkCopy& copy = built_.workspace->copy();
    const auto include_of = [&](const std::string& file) {
      return include_lines(file, copy.source() / file, api_, copy);
    };
    for (called_ = wanted_callables(); !called_.empty(); called_ = wanted_callables()) {
      harness_ = programs_.harness_of(harness_source(api_, called_, include_of));
      const Artifact made = programs_.build(harness_);
      if (!made.file.empty()) {
        return made.file;
      }
      if (!leave_out_blamed(made.diagnostics)) {
        throw refusal("the harness does not build:\n{}It links the code under test with the "
                      "libraries that the project's programs use.",
                      quote_build_errors(made.diagnostics));
      }
    }
    return {};
  }

  void build_those_alone(const Routes& routes) {
    std::vector<std::size_t> alone;
    for (std::size_t target = 0; target < targets_.size(); ++target) {
      if (targets_[target].point == 0 && !routes.leads_to(targets_[target].functions).empty()) {
        alone.push_back(target);
      }
    }
    std::optional<Progress> progress;
    if (!alone.empty()) {
      progress.emplace(console_,
                       fmt::format("Building {} one by one", count_of(alone.size(), "mutant")),
                       alone.size());
    }
    for (const std::size_t target : alone) {
      targets_[target].program = programs_.build(harness_, mutants_[target]).file;
      if (targets_[target].program.empty()) {
        targets_[target] = {};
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

  std::vector<SearchOutcome> run_search(const ScriptMaker& maker, const Routes& routes,
                                        const HarnessRunner& runner) {
    Vocabulary vocabulary = vocabulary_of(built_);
    const SearchInput input{api_,
                            maker,
                            routes,
                            coverage_,
                            std::move(vocabulary.words),
                            std::move(vocabulary.samples),
                            known_scripts(maker),
                            options_.seed,
                            options_.runs};
    Progress progress(console_,
                      "Searching for inputs that kill " + count_of(targets_.size(), "mutant"),
                      search_rounds);
    return search(targets_, input, runner, progress);
  }

  std::vector<Case> cases_of(const std::vector<SearchOutcome>& searches,
                             const HarnessRunner& runner) {
    const auto record = [&](std::size_t target, const std::optional<std::string>& shrunk) {
      ledger_.add({saved(searches[target].kill->script, api_), shrunk, mutants_[target]->id, "",
                   options_.seed, mutants_[target]->code_hash});
    };
    Kills kills;
    for (std::size_t target = 0; target < searches.size(); ++target) {
      if (searches[target].kill) {
        kills[target] = *searches[target].kill;
        record(target, std::nullopt);
      }
    }
    Progress progress(console_, "Shrinking " + count_of(kills.size(), "input"), kills.size());
    kills = shrink(std::move(kills), targets_, api_, runner, progress);
    for (const auto& [target, kill] : kills) {
      record(target, saved(kill.script, api_));
    }
    return merge(kills, targets_, runner);
  }

  Witness failure_of(std::size_t target, const SearchOutcome& searched,
                     const Routes& routes) const {
    if (searched.inputs == 0) {
      const Functions& functions = targets_[target].functions;
      return {.search = Search::unsupported,
              .reason = "signature not supported: " + (functions.empty()
                                                           ? "the harness does not build with it"
                                                           : routes.obstacle_to(functions))};
    }
    const auto facts = api_.functions.find(mutants_[target]->function);
    if (searched.is_infected && facts != api_.functions.end() &&
        !facts->second.unseen_result.empty()) {
      return {.search = Search::unsupported,
              .reason = fmt::format(
                  "signature not supported: it returns a '{}', which a test cannot look at",
                  facts->second.unseen_result)};
    }
    return {.reason = fmt::format("no witness in {}: {}", count_of(searched.inputs, "input"),
                                  why_no_witness(searched))};
  }

  const Built& built_;
  Console& console_;
  const Plan& plan_;
  const WitnessOptions& options_;
  Ledger ledger_;
  std::vector<Unit> units_;
  Api api_;
  SanitizedBuild programs_;
  std::vector<const Mutant*> mutants_;
  std::vector<TargetMutant> targets_;
  std::map<std::uint32_t, std::string> coverage_;
  std::set<std::uint32_t> called_;   ///< By the harness.
  std::set<std::uint32_t> left_out_; ///< Since a call of them does not build.
  OwnProgram harness_;
};

} // namespace

WitnessResult find_witnesses(const Built& built, const std::vector<std::size_t>& mutants,
                             const WitnessOptions& options, Console& console) {
  return WitnessFinder(built, mutants, options, console).find();
}

} // namespace assay
