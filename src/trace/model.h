// What has been learnt from passing runs, and its file. docs/traces.md describes the format.
#pragma once

#include "support/named_text.h"
#include "trace/numbers.h"
#include "trace/similarity.h"

#include <map>
#include <set>

namespace assay::trace {

using StateId = std::size_t;
using Path = std::vector<StateId>;

/// The ends of the graph, and a step that is no state of the model.
constexpr StateId start = SIZE_MAX;
constexpr StateId success = SIZE_MAX - 1;
constexpr StateId unknown = SIZE_MAX - 2;

struct Settings {
  std::vector<std::string> effects; ///< Globs.
  std::vector<std::string> ignored; ///< Globs on the keys of JSON objects.
  std::vector<std::string> masks;   ///< Regular expressions.
  bool masks_by_default = true;
  /// Ids and times that every run gave to an effect, and that so are a part of the task.
  std::set<std::string> constants;
  std::string view = "auto";
  bool requires_ending = false;
};

struct State {
  std::string name; ///< No other has it.
  std::string text; ///< Normalised. Empty for a picture.
  std::string picture;
  std::set<std::string>
      members; ///< Hashes of the other texts or pictures that were merged into it.
  bool is_effect = false;
  std::size_t fewest = 0; ///< For an effect: how often the runs made it.
  std::size_t most = 0;
  std::vector<Box> varying; ///< For a picture: where the passing runs differ from each other.
};

/// The ways that the runs took from one essential state to the next, where they took several.
struct Convergence {
  StateId from = start;
  StateId to = success;
  std::set<Path> paths;
};

struct Model {
  Settings settings;
  std::vector<std::string> runs;
  std::vector<State> states;
  Path essential;
  Numbers numbers; ///< A run must say each of them.
  std::set<StateId> endings;
  std::vector<Convergence> convergences;
  std::map<std::pair<StateId, StateId>, std::size_t> edges; ///< With the runs that took each.
  std::map<std::string, Answer> judgments;                  ///< By a hash of the pair.

  /// Also for `start` and `success`.
  std::string name_of(StateId state) const;
  std::vector<std::string> names_of(const Path& path) const;
  /// Effects that every run made, though not at one place in the order.
  Path unordered() const;
  Path optional() const;
  bool requires_nothing() const;
};

std::string to_text(const Model& model);
Model read_model(const NamedText& source);

} // namespace assay::trace
