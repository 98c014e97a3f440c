// What varies in a scenario, from either of its formats. docs/scenario-models.md describes them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay::scenario {

constexpr std::size_t most_slots = 2000;
constexpr std::size_t most_choices = 65'536; ///< Of one slot of the context.
constexpr std::size_t most_steps = 200;      ///< Of a sequence, and also its values.

struct Value {
  std::vector<std::string> names; ///< Constraints see the first, and cases take them in turn.
  bool is_negative = false;       ///< The system should reject it.
  std::uint32_t weight = 1;

  const std::string& name() const { return names.front(); }
};

enum class Pick {
  one,
  combination,
  permutation,
  repetition, ///< A sequence in which a value may come again.
  optional,
};

/// When an event strikes.
enum class Moment { unsaid, during, between };

struct Slot {
  std::string name;
  std::vector<Value> values;
  Pick pick = Pick::one;
  std::size_t fewest = 1;
  std::size_t most = 1;
  std::string joiner = ",";
  std::size_t cover = 0; ///< For a sequence: the strength of its covering array. 0 is every one.
  Moment moment = Moment::unsaid;
  std::size_t sequence = 0; ///< The slot in which an event with a moment strikes.
  std::size_t offset = 0;   ///< In the model's file.
  std::size_t strength = 0; ///< In place of the model's, unless it is 0.
  bool is_result = false;   ///< It is not varied: the constraints give its value in each case.
  std::string folded_name;

  bool is_context() const { return pick == Pick::one || pick == Pick::combination; }
  bool is_sequence() const { return pick == Pick::permutation || pick == Pick::repetition; }
  bool is_event() const { return pick == Pick::optional; }
  std::size_t strength_or(std::size_t usual) const { return strength > 0 ? strength : usual; }
};

/// What stands in brackets in a constraint.
struct Operand {
  enum class Part { whole, length, step, last_step, moment, struck_step };

  std::size_t slot = 0;
  Part part = Part::whole;
  std::size_t position = 0; ///< Of a step, from 0.
};

enum class Relation { equal, unequal, less, at_most, greater, at_least, like };

struct Predicate {
  enum class Kind { all_of, any_of, negation, comparison, contains, comes_before, is_negative };

  Kind kind = Kind::all_of;
  std::vector<Predicate> parts;
  Operand left;
  Relation relation = Relation::equal;
  std::optional<Operand> right;
  /// What `left` is compared with, if not with `right`: any of these will do. Or the value that it
  /// contains, or the two of which the first comes before the second.
  std::vector<std::string> literals;
  bool is_numeric = false;
};

struct Rule {
  Predicate predicate;
  std::string text;
  std::size_t offset = 0;
};

/// Its slots are covered by themselves, and the rows that result are then one slot's values.
struct SubModel {
  std::vector<std::size_t> slots;
  std::size_t strength = 0; ///< 0 for that of the whole model.
};

struct Goal {
  std::string metric;
  bool maximises = false;
};

struct Model {
  std::string title;
  std::vector<Slot> slots;
  std::vector<SubModel> sub_models;
  std::vector<Rule> rules;
  std::vector<Goal> goals;
  std::size_t strength = 0; ///< If none is asked for. 0 is everything.
  bool is_case_sensitive = false;

  /// What two names are compared by.
  std::string folded(std::string_view name) const;
  std::optional<std::size_t> find_slot(std::string_view name) const;
  std::vector<std::string> slot_names() const;
};

} // namespace assay::scenario
