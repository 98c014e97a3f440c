#include "workflows/witness/witness.h"

#include "equivalence/judgments.h"
#include "witness/test_file.h"
#include "workflows/run.h"
#include "workflows/stored_run.h"
#include "workflows/witness/search_inputs.h"

namespace assay {
namespace {

/// The last, if it is of this code and no flag asks for another.
RunResult current_run(Session& session, BuildOnDemand& code, TestChoice tests) {
  std::optional<RunResult> last = session.store.last_result_unless_refused();
  if (last && tests.suites.empty()) {
    if (!session.cache.is_fresh() && changed_since(*last, session.project.root).empty()) {
      return std::move(*last);
    }
    tests.suites = last->suites;
  }
  session.log.console.note("Scoring the tests first, to find the survivors");
  return store_result(session, [&] {
    require_mutants(code.planned());
    return score_project(session, code.built(), tests);
  });
}

std::set<std::string> chosen_in(const RunResult& run, const std::vector<std::string>& named) {
  std::set<std::string> ids;
  for (const std::string& id : named) {
    const Mutant& mutant = require_mutant(run, id).mutant;
    if (mutant.is_ignored()) {
      throw bad_input("mutant {} is ignored ({}), so it needs no witness.", id,
                      mutant.ignored_because);
    }
    ids.insert(mutant.id);
  }
  for (const MutantResult& one : run.mutants) {
    // A judgment can be wrong, so those that are judged equivalent are searched too.
    if (named.empty() && is_undetected(one.verdict.status) && !one.is_proved()) {
      ids.insert(one.mutant.id);
    }
  }
  return ids;
}

void warn_of_overruled(const WitnessResult& result, Session& session) {
  const Judgments judgments = read_judgments(session.project.root);
  for (const auto& [mutant, witness] : result.mutants) {
    const auto judgment = judgments.find(mutant.id);
    if (witness.search == Search::found && judgment != judgments.end() &&
        judgment->second.equivalent) {
      session.log.warn(
          overruling({.mutant = mutant, .witness = witness, .judgment = judgment->second}));
    }
  }
}

} // namespace

WitnessResult run_witness(Session& session, const std::vector<std::string>& ids,
                          const TestChoice& tests, const WitnessOptions& options) {
  BuildOnDemand code(session, plan(session));
  const std::set<std::string> chosen =
      chosen_in(ids.empty() ? current_run(session, code, tests)
                            : result_of_listing(code.planned(), session.log),
                ids);
  Mutants mutants = code.planned().counted_mutants();
  std::erase_if(mutants, [&](std::size_t index) {
    return !chosen.contains(code.planned().plan().mutants[index].mutant.id);
  });
  if (mutants.empty()) {
    const witness::Dialect dialect =
        test_style_of(code.planned(), options.framework, options.wants_cpp).dialect;
    return {.framework = dialect.name,
            .seed = options.seed,
            .file = witness::test_file({}, "", dialect, false)};
  }
  WitnessResult result = find_witnesses(code.built(), mutants, options, session.log.console);
  std::map<std::string, Witness> witnesses;
  for (const auto& [mutant, witness] : result.mutants) {
    witnesses[mutant.id] = witness;
  }
  session.store.save_witnesses(witnesses);
  warn_of_overruled(result, session);
  return result;
}

} // namespace assay
