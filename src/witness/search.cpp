#include "witness/search.h"

#include "support/mapped.h"
#include "support/parallel.h"
#include "support/text.h"
#include "witness/sweep.h"

#include <algorithm>
#include <span>

namespace assay::witness {
namespace {

constexpr std::size_t pool_size = 16;
/// A value that differs makes a better test than a crash, so the search goes on for a while.
constexpr std::size_t rounds_after_crash = 2;
constexpr std::size_t most_confirmations = 12;

/// The mutants of one function.
struct Aim {
  std::vector<std::size_t> targets;
  Callables leads;
  std::vector<std::string> callers;
  Hints hints;
  std::optional<Sweep> sweep;
  std::size_t swept = 0; ///< How many of this round's inputs are the sweep's. They come first.
  std::size_t first = 0; ///< This round's inputs.
  std::size_t end = 0;
};

struct Chase {
  SearchOutcome searched;
  std::vector<Script> pool;        ///< Inputs that infect it, or failing those, that reach it.
  std::vector<std::size_t> trials; ///< Positions among this round's inputs.
  std::size_t last_round = search_rounds;
  std::size_t confirmations = 0;
};

void add_to(std::vector<Script>& pool, const Script& script, Random& random) {
  (pool.size() < pool_size ? pool.emplace_back() : pool[random.below(pool_size)]) = script;
}

class Searcher {
public:
  Searcher(const std::vector<TargetMutant>& targets, const SearchInput& input,
           const HarnessRunner& runner)
      : targets_(targets), input_(input), runner_(runner), chases_(targets.size()),
        random_(input.seed, 0) {
    for (std::size_t index = 0; index < targets.size(); ++index) {
      const auto [entry, is_new] = aims_.try_emplace(targets[index].functions);
      if (is_new) {
        entry->second = {{},
                         input.routes.leads_to(entry->first),
                         input.routes.callers_of(entry->first),
                         input.routes.hints_for(entry->first, input.words, input.samples)};
      }
      entry->second.targets.push_back(index);
    }
    const std::uint64_t by_default =
        std::clamp<std::uint64_t>(100'000 / std::max<std::size_t>(aims_.size(), 1), 2000, 10'000);
    share_ = ((input.runs > 0 ? input.runs : by_default) + search_rounds - 1) / search_rounds;
  }

  std::vector<SearchOutcome> run(Progress& progress) {
    for (; round_ < search_rounds; ++round_) {
      make_inputs();
      probe();
      for (auto& [functions, aim] : aims_) {
        learn(functions, aim);
      }
      for (std::size_t input = 0; input < known_count_; ++input) {
        note_known(input);
      }
      run_trials();
      progress.advance();
    }
    return mapped(chases_, &Chase::searched);
  }

private:
  bool is_open(std::size_t target) const { return round_ < chases_[target].last_round; }

  const Hints& hints_of(const Callable& callable) {
    const auto [entry, is_new] = hints_.try_emplace(callable.function);
    if (is_new) {
      entry->second = input_.routes.hints_for({callable.function}, input_.words, input_.samples);
    }
    return entry->second;
  }

  /// An input to vary: one that reached a mutant, or else its function or the nearest caller.
  const Script* parent_for(const Aim& aim) {
    const std::size_t target = random_.choose(aim.targets);
    if (!chases_[target].pool.empty() && !random_.one_in(3)) {
      return &random_.choose(chases_[target].pool);
    }
    for (const std::string& function : aim.callers) {
      if (const auto known = corpus_.find(function); known != corpus_.end() && !random_.one_in(4)) {
        return &random_.choose(known->second);
      }
    }
    return nullptr;
  }

  Script input_for(const Aim& aim) {
    const Draw draw{random_, [&](const Callable& callable) -> const Hints& {
                      return random_.one_in(3) ? hints_of(callable) : aim.hints;
                    }};
    if (const Script* parent = random_.one_in(3) ? nullptr : parent_for(aim)) {
      return input_.maker.varied(*parent, aim.leads, draw);
    }
    const std::size_t among =
        random_.one_in(2) ? aim.leads.size() : random_.between(1, aim.leads.size());
    return input_.maker.fresh(aim.leads[random_.below(among)], draw);
  }

  void make_inputs() {
    inputs_ = round_ == 0 ? input_.known : std::vector<Script>();
    known_count_ = inputs_.size();
    for (auto& [functions, aim] : aims_) {
      std::erase_if(aim.targets, [&](std::size_t target) { return !is_open(target); });
      aim.first = aim.end = inputs_.size();
      if (aim.targets.empty() || aim.leads.empty()) {
        continue;
      }
      const Script* start = aim.sweep ? nullptr : parent_for(aim);
      aim.sweep = start != nullptr ? Sweep::of(*start, input_.api, random_) : aim.sweep;
      if (aim.sweep) {
        std::ranges::move(aim.sweep->scripts(input_.api), std::back_inserter(inputs_));
      }
      aim.swept = inputs_.size() - aim.first;
      while (inputs_.size() < aim.first + share_) {
        inputs_.push_back(input_for(aim));
      }
      aim.end = inputs_.size();
    }
  }

  Batch probe_batch() {
    Batch batch;
    watchers_.clear();
    Functions swept;
    for (const auto& [functions, aim] : aims_) {
      for (const std::size_t target : aim.targets) {
        std::ranges::for_each(targets_[target].signs,
                              [&](std::uint32_t point) { watchers_[point].push_back(target); });
      }
      if (aim.sweep && !aim.targets.empty()) {
        swept.insert(functions.begin(), functions.end());
      }
    }
    for (const auto& [point, function] : input_.coverage) {
      if (swept.contains(function)) {
        watchers_[point];
      } else if (!covered_.contains(point) && !watchers_.contains(point)) {
        batch.uncovered.push_back(point);
      }
    }
    std::ranges::transform(watchers_, std::back_inserter(batch.watched),
                           [](const auto& entry) { return entry.first; });
    return batch;
  }

  void probe() {
    Batch batch = probe_batch();
    // A call that has blocked once would cost seconds each time.
    const auto blocks = [&](const Step& step) { return blocking_.contains(step.callable); };
    for (const Script& script : inputs_) {
      if (std::ranges::none_of(script, blocks)) {
        batch.jobs.push_back({&script});
      }
    }
    std::vector<Outcome> outcomes = runner_.run_in_parallel(batch);
    outcomes_.assign(inputs_.size(), {});
    for (std::size_t job = 0; job < outcomes.size(); ++job) {
      outcomes_[static_cast<std::size_t>(batch.jobs[job].script - inputs_.data())] =
          std::move(outcomes[job]);
    }
  }

  void note_coverage(std::size_t input) {
    Functions gained;
    for (const std::uint32_t point : outcomes_[input].infected) {
      if (const auto function = input_.coverage.find(point);
          function != input_.coverage.end() && covered_.insert(point).second) {
        gained.insert(function->second);
      }
    }
    std::ranges::for_each(
        gained, [&](const std::string& function) { corpus_[function].push_back(inputs_[input]); });
  }

  void note_sign(std::size_t target, std::size_t input, bool infects) {
    Chase& chase = chases_[target];
    if (infects && !chase.searched.is_infected) {
      chase.pool.clear();
    }
    chase.searched.is_reached = true;
    chase.searched.is_infected = chase.searched.is_infected || infects;
    if (infects && (chase.trials.empty() || chase.trials.back() != input)) {
      chase.trials.push_back(input);
    }
    if (infects == chase.searched.is_infected &&
        (chase.pool.size() < pool_size || random_.one_in(pool_size))) {
      add_to(chase.pool, inputs_[input], random_);
    }
  }

  void note_signs(std::size_t input) {
    const Outcome& outcome = outcomes_[input];
    if (outcome.ending == RunEnding::blocked) {
      blocking_.insert(static_cast<std::uint32_t>(outcome.steps));
    }
    note_coverage(input);
    for (const Points* points : {&outcome.infected, &outcome.reached}) {
      for (const std::uint32_t point : *points) {
        if (const auto watching = watchers_.find(point); watching != watchers_.end()) {
          std::ranges::for_each(watching->second, [&](std::size_t target) {
            note_sign(target, input, points == &outcome.infected);
          });
        }
      }
    }
  }

  void note_known(std::size_t input) {
    note_signs(input);
    for (std::size_t target = 0; target < targets_.size(); ++target) {
      if (targets_[target].signs.empty() && !targets_[target].program.empty() &&
          outcomes_[input].is_finished()) {
        chases_[target].trials.push_back(input);
      }
    }
  }

  std::optional<std::size_t> path_through(const Functions& functions,
                                          const Outcome& outcome) const {
    std::size_t path = 0;
    for (const std::uint32_t point : outcome.infected) {
      const auto function = input_.coverage.find(point);
      path = function != input_.coverage.end() && functions.contains(function->second)
                 ? (path * 31) + point
                 : path;
    }
    return outcome.is_finished() ? std::optional(path) : std::nullopt;
  }

  void learn(const Functions& functions, Aim& aim) {
    std::vector<std::optional<std::size_t>> paths;
    for (std::size_t input = aim.first; input < aim.end; ++input) {
      const Outcome& outcome = outcomes_[input];
      note_signs(input);
      if (paths.size() < aim.swept) {
        paths.push_back(path_through(functions, outcome));
      }
      for (const std::size_t target : aim.targets) {
        SearchOutcome& searched = chases_[target].searched;
        searched.inputs += 1;
        searched.usable += outcome.is_finished() ? 1 : 0;
        searched.was_unsteady = searched.was_unsteady ||
                                (outcome.ending == RunEnding::unsteady && !searched.is_reached);
        if (outcome.is_finished() && targets_[target].signs.empty()) {
          note_sign(target, input, true);
        }
      }
    }
    if (aim.sweep && !aim.sweep->narrow(paths, random_)) {
      aim.sweep.reset();
    }
  }

  /// Tries few inputs at first: most mutants are killed at once, and one that crashes is slow.
  void choose_trials(Chase& chase) {
    const std::size_t most = round_ == 0 || chase.searched.kill || chase.searched.has_tripped
                                 ? 12
                                 : std::max<std::size_t>(share_ / 2, 12);
    std::vector<std::size_t>& trials = chase.trials;
    std::ranges::sort(trials);
    const auto known =
        static_cast<std::size_t>(std::ranges::lower_bound(trials, known_count_) - trials.begin());
    for (std::size_t i = known; i < std::min(known + most, trials.size()); ++i) {
      std::swap(trials[i], trials[random_.between(i, trials.size() - 1)]);
    }
    trials.resize(std::min(known + most, trials.size()));
  }

  void run_trials() {
    std::map<std::string, Batch> batches;
    std::vector<std::size_t> starts;
    for (std::size_t target = 0; target < chases_.size(); ++target) {
      Batch& batch = batches[targets_[target].program];
      batch.program = targets_[target].program;
      starts.push_back(batch.jobs.size());
      choose_trials(chases_[target]);
      for (const std::size_t input : chases_[target].trials) {
        batch.jobs.push_back(trial_of(targets_[target], inputs_[input], outcomes_[input]));
      }
    }
    std::map<std::string, std::vector<Outcome>> outcomes;
    for (const auto& [program, batch] : batches) {
      outcomes[program] = runner_.run_in_parallel(batch);
    }
    parallel_for(chases_.size(), runner_.threads, [&](std::size_t target, std::size_t thread) {
      judge_trials(target, std::span(outcomes.at(targets_[target].program)).subspan(starts[target]),
                   thread);
      chases_[target].trials.clear();
    });
  }

  void judge_trials(std::size_t target, std::span<const Outcome> mutated, std::size_t thread) {
    Chase& chase = chases_[target];
    std::vector<std::tuple<bool, bool, std::size_t, std::size_t>> candidates;
    for (std::size_t i = 0; i < chase.trials.size(); ++i) {
      const std::size_t input = chase.trials[i];
      chase.searched.has_tripped =
          chase.searched.has_tripped || mutated[i].ending == RunEnding::tripped;
      if (tells_apart(outcomes_[input], mutated[i]) &&
          !(chase.searched.kill && mutated[i].is_fatal())) {
        candidates.emplace_back(mutated[i].is_fatal(), !outcomes_[input].is_ordinary(),
                                input < known_count_ ? 0 : encoded(datum_of(inputs_[input])).size(),
                                input);
      }
    }
    std::ranges::sort(candidates);
    candidates.resize(std::min<std::size_t>(candidates.size(), 2));
    for (const auto& [is_fatal, is_odd, size, input] : candidates) {
      Confirmation confirmation = confirm(targets_[target], inputs_[input], runner_, thread);
      chase.searched.was_unsteady =
          chase.searched.was_unsteady || confirmation.ending == RunEnding::unsteady;
      if (confirmation.kill) {
        chase.last_round =
            std::min(chase.last_round,
                     round_ + 1 + (confirmation.kill->mutant.is_fatal() ? rounds_after_crash : 0));
        chase.searched.kill = std::move(confirmation.kill);
        return;
      }
      chase.last_round = ++chase.confirmations < most_confirmations ? chase.last_round : round_;
    }
  }

  const std::vector<TargetMutant>& targets_;
  const SearchInput& input_;
  const HarnessRunner& runner_;
  std::vector<Chase> chases_;
  std::map<Functions, Aim> aims_;
  std::map<std::string, Hints> hints_;
  std::map<std::string, std::vector<Script>>
      corpus_; ///< The inputs that covered more of a function.
  std::set<std::uint32_t> covered_;
  std::set<std::uint32_t> blocking_;
  Random random_;
  std::size_t share_ = 0;

  // Of this round.
  std::size_t round_ = 0;
  std::vector<Script> inputs_;
  std::size_t known_count_ = 0;
  std::vector<Outcome> outcomes_;
  std::map<std::uint32_t, std::vector<std::size_t>> watchers_;
};

} // namespace

std::vector<SearchOutcome> search(const std::vector<TargetMutant>& targets,
                                  const SearchInput& input, const HarnessRunner& runner,
                                  Progress& progress) {
  return Searcher(targets, input, runner).run(progress);
}

std::string why_no_witness(const SearchOutcome& searched) {
  if (searched.was_unsteady) {
    return "the outcome depends on more than the arguments, such as files, the clock or unset "
           "memory";
  }
  if (searched.has_tripped) {
    return "only a sanitizer tells it from the original";
  }
  if (searched.usable == 0 && !searched.is_reached) {
    return "the original crashed, blocked, leaked or tripped a sanitizer on all of them";
  }
  if (!searched.is_reached) {
    return "none reached it";
  }
  return searched.is_infected ? "none showed a difference to the caller"
                              : "none gave it a different value";
}

} // namespace assay::witness
