// Finds the state of a step, in three tiers: by its content, by a judge, or else not at all.
#pragma once

#include "trace/normaliser.h"
#include "trace/variation.h"

namespace assay::trace {

/// Answers the question of docs/trace-inputs.md, or gives nothing if it cannot. Empty if no judge.
using Judge = std::function<std::optional<Answer>(const OrderedJson& question)>;

struct Sighting {
  StateId state = unknown;
  std::string name; ///< Of its state, if it has one.
  bool is_effect = false;
};

/// A run in the terms of a model.
struct Sightings {
  std::vector<Sighting> steps;
  Numbers numbers; ///< Those that the agent said, if the model requires any.
};

class Classifier {
public:
  /// Adds the judge's answers to the model.
  Classifier(Model& model, Judge judge);

  /// While a model is learnt from runs with that `variation`, a step of no known state makes a new
  /// one.
  Sightings sightings_of(const Trace& trace, const Variation* variation = nullptr);
  /// How many pairs were kept apart only because nobody could tell.
  std::size_t unsure_count() const { return unsure_.size(); }

private:
  StateId state_like(const State& seen);
  Answer ask(const State& known, const State& seen);
  const Picture& picture_of(StateId state);

  Model& model_;
  Judge judge_;
  Normaliser normaliser_;
  std::map<std::string, StateId> by_hash_;
  std::map<StateId, Picture> pictures_;
  std::set<std::string> unsure_;
};

} // namespace assay::trace
