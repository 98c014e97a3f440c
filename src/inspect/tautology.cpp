#include "inspect/tautology.h"

#include "support/mapped.h"

#include <algorithm>
#include <cmath>

namespace assay::inspect {
namespace {

bool is_zero(const Value& value) {
  const Values& operands = value->operands;
  if (value->is_operation("*")) {
    return std::ranges::any_of(operands, is_zero);
  }
  if (value->is_operation("-") || value->is_operation("^")) {
    return are_same(operands[0], operands[1]);
  }
  if (value->is_named({"abs", "fabs"}) && operands.size() == 1) {
    return is_zero(operands[0]);
  }
  return value->is_constant() && value->number == 0;
}

Number least_of(const Term& term) {
  if (term.name.starts_with("sizeof ")) {
    return 1;
  }
  return term.is_named({"abs", "fabs"}) ? 0 : term.type.least;
}

/// An operator of the code under test need not obey the laws of order; that is why it is tested.
bool is_logic(const Term& term) {
  if (term.is_comparison()) {
    return (!term.operands[0]->type.is_own && !term.operands[1]->type.is_own) ||
           are_same(term.operands[0], term.operands[1]);
  }
  return term.is_operation("!", 1) || term.is_operation("&&") || term.is_operation("||");
}

/// Comparisons cannot tell apart two values that lie between the same constants, so a few values
/// around each constant stand for all.
class Sampler {
public:
  explicit Sampler(const Value& condition) : condition_(condition) { collect(condition); }

  bool is_always(bool truth) {
    constexpr std::size_t most_atoms = 3;
    constexpr std::size_t most_constants = 6;
    const bool wraps = *constants_.begin() < 0 && std::ranges::any_of(
                                                      atoms_,
                                                      [](const Value& atom) {
                                                        return atom->type.shape == Shape::integer &&
                                                               atom->type.least == 0;
                                                      });
    chosen_.resize(atoms_.size());
    return atoms_.size() <= most_atoms && constants_.size() <= most_constants && !wraps &&
           holds_from(0, truth);
  }

private:
  std::size_t position_of(const Value& atom) const {
    const auto is_it = [&](const Value& known) { return are_same(known, atom); };
    return static_cast<std::size_t>(std::ranges::find_if(atoms_, is_it) - atoms_.begin());
  }

  void collect(const Value& value) {
    if (value->is_constant()) {
      constants_.insert(*value->number);
    } else if (is_logic(*value)) {
      std::ranges::for_each(value->operands, [&](const Value& operand) { collect(operand); });
    } else if (!is_zero(value) && position_of(value) == atoms_.size()) {
      atoms_.push_back(value);
    }
  }

  std::set<Number> samples_for(const Term& atom) const {
    const bool is_whole = atom.type.shape != Shape::floating && atom.type.shape != Shape::other;
    const Number least = least_of(atom);
    std::set<Number> samples;
    Number previous = *constants_.begin();
    for (const Number constant : constants_) {
      // Each gap needs room for all the atoms, which may be ordered among themselves.
      const auto count = static_cast<Number>(atoms_.size());
      for (std::size_t steps = 0; steps <= atoms_.size(); ++steps) {
        const auto step = static_cast<Number>(steps);
        for (const Number near : {constant - step, constant + step,
                                  previous + ((constant - previous) * step / (count + 1))}) {
          samples.insert(std::clamp(is_whole ? std::floor(near) : near, least, atom.type.most));
        }
      }
      previous = constant;
    }
    return samples;
  }

  bool holds_from(std::size_t atom, bool truth) {
    if (atom == atoms_.size()) {
      return (evaluate(condition_) != 0) == truth;
    }
    return std::ranges::all_of(samples_for(*atoms_[atom]), [&](Number sample) {
      chosen_[atom] = sample;
      return holds_from(atom + 1, truth);
    });
  }

  Number evaluate(const Value& value) const {
    if (value->is_constant()) {
      return *value->number;
    }
    if (!is_logic(*value)) {
      return is_zero(value) ? 0 : chosen_[position_of(value)];
    }
    const std::vector<Number> operands =
        mapped(value->operands, [&](const Value& operand) { return evaluate(operand); });
    return fold(value->name, operands).value_or(0);
  }

  const Value& condition_;
  Values atoms_;
  std::set<Number> constants_{0};
  std::vector<Number> chosen_;
};

} // namespace

bool is_always(const Value& condition, bool truth) {
  return Sampler(condition).is_always(truth);
}

} // namespace assay::inspect
