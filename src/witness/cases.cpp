#include "witness/cases.h"

#include "fuzz/shrink.h"
#include "support/parallel.h"

#include <algorithm>
#include <span>

namespace assay::witness {
namespace {

/// A smaller script may bring in a crash, an infinity or a NaN only if `before` had one too.
bool is_as_good(const Outcome& original, const Outcome& mutant, const Kill& before) {
  return tells_apart(original, mutant) && (!mutant.is_fatal() || before.mutant.is_fatal()) &&
         (original.is_ordinary() || !before.original.is_ordinary());
}

class KillShrinker {
public:
  KillShrinker(const TargetMutant& target, const Kill& kill, const HarnessRunner& runner,
               std::size_t thread)
      : target_(target), kill_(kill), runner_(runner), thread_(thread) {}

  /// Reuses a script of `done` if one kills this mutant. Otherwise shrinks the mutant's own.
  Kill shrunk(const std::vector<Script>& done, const Api& api) {
    if (const auto shared = done.empty() ? std::nullopt : first_that_kills(done)) {
      if (std::optional<Kill> kill = confirmed(done[*shared])) {
        return *kill;
      }
    }
    const Shrinker<Script> shrinker{
        [&](const Script& script, std::size_t pass) { return smaller(script, pass, api); },
        [&](const std::vector<Script>& candidates) { return first_that_kills(candidates); }};
    return confirmed(shrinker.shrink(kill_.script)).value_or(kill_);
  }

private:
  std::optional<Kill> confirmed(const Script& script) const {
    const std::optional<Kill> kill = confirm(target_, script, runner_, thread_).kill;
    return kill && is_as_good(kill->original, kill->mutant, kill_) ? kill : std::nullopt;
  }

  std::optional<std::size_t> first_among(std::span<const Script> scripts) const {
    Batch originals;
    Batch mutants{.program = target_.program};
    for (const Script& script : scripts) {
      originals.jobs.push_back({&script});
      (target_.program.empty() ? originals : mutants)
          .jobs.push_back(trial_of(target_, script, kill_.original));
    }
    const std::vector<Outcome> first = runner_.run(originals, thread_);
    const std::vector<Outcome> second =
        mutants.jobs.empty() ? std::vector<Outcome>() : runner_.run(mutants, thread_);
    for (std::size_t i = 0; i < scripts.size(); ++i) {
      if (second.empty() ? is_as_good(first[2 * i], first[(2 * i) + 1], kill_)
                         : is_as_good(first[i], second[i], kill_)) {
        return i;
      }
    }
    return std::nullopt;
  }

  std::optional<std::size_t> first_that_kills(std::span<const Script> candidates) {
    // A crash costs a new process, so few of those are tried at once.
    const std::size_t at_once = kill_.mutant.is_fatal() ? 8 : 64;
    for (std::size_t first = 0; first < candidates.size() && batches_left_ > 0; first += at_once) {
      --batches_left_;
      if (const auto found = first_among(
              candidates.subspan(first, std::min(at_once, candidates.size() - first)))) {
        return first + *found;
      }
    }
    return std::nullopt;
  }

  const TargetMutant& target_;
  const Kill& kill_;
  const HarnessRunner& runner_;
  std::size_t thread_;
  std::size_t batches_left_ = 100;
};

/// A script, and the mutants that it seems to kill.
struct Offer {
  const Kill* kill = nullptr;
  std::set<std::size_t> own;
  std::set<std::size_t> targets;
};

std::vector<Offer> distinct_scripts(const Kills& kills) {
  std::map<std::string, std::size_t> positions;
  std::vector<Offer> offers;
  for (const auto& [target, kill] : kills) {
    const std::size_t position =
        positions.try_emplace(encoded(datum_of(kill.script)), offers.size()).first->second;
    Offer& offer = position == offers.size() ? offers.emplace_back(Offer{&kill}) : offers[position];
    offer.own.insert(target);
    offer.targets.insert(target);
  }
  return offers;
}

/// Only among the mutants of one function, so that a test is about one thing.
void add_other_kills(Offer& offer, const Kills& kills, const std::vector<TargetMutant>& targets,
                     const HarnessRunner& runner, std::size_t thread) {
  Batch batch;
  std::vector<std::size_t> tried;
  for (const auto& [target, kill] : kills) {
    if (!offer.own.contains(target) && targets[target].program.empty() &&
        targets[target].functions == targets[*offer.own.begin()].functions) {
      tried.push_back(target);
      batch.jobs.push_back(trial_of(targets[target], offer.kill->script, offer.kill->original));
    }
  }
  const std::vector<Outcome> outcomes =
      tried.empty() ? std::vector<Outcome>() : runner.run(batch, thread);
  for (std::size_t i = 0; i < tried.size(); ++i) {
    if (is_as_good(offer.kill->original, outcomes[i], kills.at(tried[i]))) {
      offer.targets.insert(tried[i]);
    }
  }
}

Case case_of(const Offer& offer, const Kills& kills, const std::vector<TargetMutant>& targets,
             const HarnessRunner& runner) {
  const std::vector all(offer.targets.begin(), offer.targets.end());
  std::vector<std::optional<Kill>> confirmed(all.size());
  parallel_for(all.size(), runner.threads, [&](std::size_t i, std::size_t thread) {
    confirmed[i] = offer.own.contains(all[i])
                       ? kills.at(all[i])
                       : confirm(targets[all[i]], offer.kill->script, runner, thread).kill;
  });
  Case made{offer.kill->script, offer.kill->original};
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (confirmed[i]) {
      made.mutants[all[i]] = confirmed[i]->mutant;
    }
  }
  return made;
}

} // namespace

Kills shrink(Kills kills, const std::vector<TargetMutant>& targets, const Api& api,
             const HarnessRunner& runner, Progress& progress) {
  std::map<Functions, std::vector<std::size_t>> by_function;
  for (const auto& [target, kill] : kills) {
    by_function[targets[target].functions].push_back(target);
  }
  const std::vector<std::pair<Functions, std::vector<std::size_t>>> groups(by_function.begin(),
                                                                           by_function.end());
  parallel_for(groups.size(), runner.threads, [&](std::size_t group, std::size_t thread) {
    std::vector<Script> done;
    std::set<std::string> seen;
    for (const std::size_t target : groups[group].second) {
      Kill& kill = kills.at(target);
      kill = KillShrinker(targets[target], kill, runner, thread).shrunk(done, api);
      kill.script = relabelled(kill.script, api);
      if (seen.insert(encoded(datum_of(kill.script))).second) {
        done.push_back(kill.script);
      }
      progress.advance();
    }
  });
  return kills;
}

std::vector<Case> merge(const Kills& kills, const std::vector<TargetMutant>& targets,
                        const HarnessRunner& runner) {
  std::vector<Offer> offers = distinct_scripts(kills);
  parallel_for(offers.size(), runner.threads, [&](std::size_t index, std::size_t thread) {
    add_other_kills(offers[index], kills, targets, runner, thread);
  });
  std::vector<Case> cases;
  while (!offers.empty()) {
    const auto best = std::ranges::max_element(
        offers, {}, [](const Offer& offer) { return offer.targets.size(); });
    cases.push_back(case_of(*best, kills, targets, runner));
    offers.erase(best);
    for (Offer& offer : offers) {
      std::erase_if(offer.targets,
                    [&](std::size_t target) { return cases.back().mutants.contains(target); });
    }
    std::erase_if(offers, [](const Offer& offer) { return offer.targets.empty(); });
  }
  std::erase_if(cases, [](const Case& one) { return one.mutants.empty(); });
  std::ranges::sort(cases, {}, [](const Case& one) { return one.mutants.begin()->first; });
  return cases;
}

} // namespace assay::witness
