#include "scenario/conditions.h"

#include "scenario/model/words.h"
#include "support/error.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace assay::scenario {
namespace {

using Part = Operand::Part;

bool fits(Relation relation, std::partial_ordering order) {
  switch (relation) {
  case Relation::unequal:
    return order != 0;
  case Relation::less:
    return order < 0;
  case Relation::at_most:
    return order <= 0;
  case Relation::greater:
    return order > 0;
  case Relation::at_least:
    return order >= 0;
  default:
    return order == 0;
  }
}

} // namespace

Node Conditions::where(std::uint32_t variable, const std::function<bool(std::uint32_t)>& holds) {
  return diagram_.branch(variable,
                         [&](std::uint32_t value) { return holds(value) ? always : never; });
}

Node Conditions::scan(std::size_t slot, const Step& step,
                      const std::function<bool(std::size_t)>& is_good) {
  const Slot& own = layout_.model.slots[slot];
  const std::uint32_t first = layout_.firsts[slot];
  if (!own.is_sequence()) {
    return where(first, [&](std::uint32_t value) {
      const Chosen chosen =
          own.is_context() ? layout_.choices[slot][value] : Chosen(std::min(value, 1U), value - 1);
      return is_good(std::accumulate(chosen.begin(), chosen.end(), std::size_t{0}, step));
    });
  }
  std::map<std::pair<std::uint32_t, std::size_t>, Node> known;
  const std::function<Node(std::uint32_t, std::size_t)> from = [&](std::uint32_t place,
                                                                   std::size_t state) {
    const auto [entry, is_new] = known.try_emplace({place, state});
    if (is_new) {
      const Node ended = is_good(state) ? always : never;
      entry->second =
          place == own.most ? ended : diagram_.branch(first + place, [&](std::uint32_t value) {
            return value == own.values.size() ? ended : from(place + 1, step(state, value));
          });
    }
    return entry->second;
  };
  return from(0, 0);
}

Node Conditions::reads_joined(std::size_t slot, const Test& test) {
  constexpr std::size_t most_joined = 200'000;
  const Slot& own = layout_.model.slots[slot];
  // A state is a sequence so far. State 1 stands for all that repeat a value which they must not.
  std::vector<Chosen> states(2);
  const Step step = [&](std::size_t state, std::uint32_t value) -> std::size_t {
    if (state == 1 ||
        (own.pick == Pick::permutation && std::ranges::count(states[state], value) > 0)) {
      return 1;
    }
    if (own.is_sequence() && states.size() > most_joined) {
      throw bad_input("'{0}' has too many sequences to compare each as text. Use CONTAINS, COMES "
                      "BEFORE, or single steps such as [{0}.1].",
                      own.name);
    }
    Chosen longer = states[state];
    longer.push_back(value);
    states.push_back(std::move(longer));
    return states.size() - 1;
  };
  return scan(slot, step,
              [&](std::size_t state) { return test(layout_.text_of(slot, states[state])); });
}

Node Conditions::reads_struck_step(std::size_t slot, const Test& test) {
  const std::size_t sequence = layout_.model.slots[slot].sequence;
  const std::uint32_t moment = layout_.firsts[slot] + 1;
  Node node = test("") ? diagram_.where(moment, 0) : never;
  for (std::uint32_t place = 0; place < layout_.model.slots[sequence].most; ++place) {
    const Node there = reads({sequence, Part::step, place}, test);
    node = diagram_.either(node, diagram_.both(there, diagram_.where(moment, place + 2)));
  }
  return node;
}

/// What is absent reads as empty text.
Node Conditions::reads(const Operand& operand, const Test& test) {
  const std::vector<Value>& values = layout_.model.slots[operand.slot].values;
  const std::uint32_t first = layout_.firsts[operand.slot];
  const auto test_value = [&](std::size_t value) {
    return test(value < values.size() ? values[value].name() : "");
  };
  switch (operand.part) {
  case Part::length:
    return scan(
        operand.slot, [](std::size_t count, std::uint32_t) { return count + 1; },
        [&](std::size_t count) { return test(std::to_string(count)); });
  case Part::step:
    return where(first + static_cast<std::uint32_t>(operand.position), test_value);
  case Part::last_step:
    return scan(
        operand.slot, [](std::size_t, std::uint32_t value) { return value + 1; },
        [&](std::size_t last) { return test_value(last - 1); });
  case Part::moment:
    return where(first + 1,
                 [&](std::uint32_t at) { return test(at == 0 ? "" : std::to_string(at - 1)); });
  case Part::struck_step:
    return reads_struck_step(operand.slot, test);
  default:
    return reads_joined(operand.slot, test);
  }
}

bool Conditions::is_related(const Predicate& term, const std::string& left,
                            const std::string& right) const {
  const std::string our_text = layout_.model.folded(left);
  const std::string their_text = layout_.model.folded(right);
  if (term.relation == Relation::like) {
    return is_like(our_text, their_text);
  }
  if (!term.is_numeric || our_text == their_text) { // So "" equals itself, and NaN does too.
    return fits(term.relation, our_text <=> their_text);
  }
  const auto ours = number_in(left);
  const auto theirs = number_in(right);
  return fits(term.relation, ours && theirs ? *ours <=> *theirs : std::partial_ordering::unordered);
}

Node Conditions::compares(const Predicate& term) {
  if (!term.right) {
    return reads(term.left, [&](const std::string& text) {
      return std::ranges::any_of(term.literals, [&](const std::string& literal) {
        return is_related(term, text, literal);
      });
    });
  }
  std::set<std::string> lefts;
  reads(term.left, [&](const std::string& text) {
    lefts.insert(text);
    return false;
  });
  Node node = never;
  for (const std::string& left : lefts) {
    const Node ours = reads(term.left, [&](const std::string& text) { return text == left; });
    const Node theirs =
        reads(*term.right, [&](const std::string& text) { return is_related(term, left, text); });
    node = diagram_.either(node, diagram_.both(ours, theirs));
  }
  return node;
}

/// CONTAINS has one value to find, and COMES BEFORE has two.
Node Conditions::orders(const Predicate& term) {
  constexpr std::size_t out_of_order = 3;
  const std::vector<Value>& values = layout_.model.slots[term.left.slot].values;
  const Step step = [&](std::size_t found, std::uint32_t value) {
    const std::string& name = values[value].name();
    if (found < term.literals.size() && is_related(term, name, term.literals[found])) {
      return found + 1;
    }
    return found == 0 && is_related(term, name, term.literals.back()) ? out_of_order : found;
  };
  return scan(term.left.slot, step,
              [&](std::size_t found) { return found == term.literals.size(); });
}

Node Conditions::is_negative(std::size_t slot) {
  const Slot& own = layout_.model.slots[slot];
  return own.pick != Pick::one ? never : where(layout_.firsts[slot], [&](std::uint32_t value) {
    return own.values[value].is_negative;
  });
}

Node Conditions::of(const Predicate& predicate) {
  using Kind = Predicate::Kind;
  switch (predicate.kind) {
  case Kind::comparison:
    return compares(predicate);
  case Kind::contains:
  case Kind::comes_before:
    return orders(predicate);
  case Kind::is_negative:
    return is_negative(predicate.left.slot);
  default:
    break;
  }
  Node node = predicate.kind == Kind::all_of ? always : never;
  for (const Predicate& part : predicate.parts) {
    node = predicate.kind == Kind::all_of ? diagram_.both(node, of(part))
                                          : diagram_.either(node, of(part));
  }
  return predicate.kind == Kind::negation ? diagram_.without(always, node) : node;
}

Node Conditions::has_in_order(std::size_t slot, const Chosen& values) {
  const Step step = [&](std::size_t found, std::uint32_t value) {
    return found < values.size() && values[found] == value ? found + 1 : found;
  };
  return scan(slot, step, [&](std::size_t found) { return found == values.size(); });
}

Node Conditions::few_negatives(std::size_t most) {
  std::vector<Node> with_at_most(most + 1, always);
  for (std::uint32_t variable = layout_.context_end; variable-- > 0;) {
    const Slot& slot = layout_.slot_at(variable);
    for (std::size_t left = most + 1; slot.pick == Pick::one && left-- > 0;) {
      const Node after_one = left > 0 ? with_at_most[left - 1] : never;
      with_at_most[left] = diagram_.branch(variable, [&](std::uint32_t value) {
        return slot.values[value].is_negative ? after_one : with_at_most[left];
      });
    }
  }
  return with_at_most[most];
}

Node Conditions::ends_once(std::size_t slot) {
  const Slot& own = layout_.model.slots[slot];
  Node ended = always;
  Node going = always;
  for (auto place = static_cast<std::uint32_t>(own.most); place-- > 0;) {
    const auto branch = [&](Node at_end, Node otherwise) {
      return diagram_.branch(layout_.firsts[slot] + place, [&](std::uint32_t value) {
        return value == own.values.size() ? at_end : otherwise;
      });
    };
    going = branch(place >= own.fewest ? ended : never, going);
    ended = branch(ended, never);
  }
  return going;
}

Node Conditions::has_moment_that_fits(std::size_t slot) {
  const Slot& own = layout_.model.slots[slot];
  const std::uint32_t event = layout_.firsts[slot];
  Node strikes = own.moment == Moment::between ? diagram_.where(event + 1, 1) : never;
  const Slot& sequence = layout_.model.slots[own.sequence];
  for (std::uint32_t place = 0; place < sequence.most; ++place) {
    const Node has_step = where(layout_.firsts[own.sequence] + place, [&](std::uint32_t value) {
      return value != sequence.values.size();
    });
    strikes =
        diagram_.either(strikes, diagram_.both(has_step, diagram_.where(event + 1, place + 2)));
  }
  const Node absent = diagram_.where(event, 0);
  return diagram_.either(diagram_.both(absent, diagram_.where(event + 1, 0)),
                         diagram_.without(strikes, absent));
}

Node Conditions::well_formed() {
  Node node = always;
  for (std::size_t slot = 0; slot < layout_.model.slots.size(); ++slot) {
    if (layout_.model.slots[slot].is_sequence()) {
      node = diagram_.both(node, ends_once(slot));
    } else if (layout_.model.slots[slot].moment != Moment::unsaid) {
      node = diagram_.both(node, has_moment_that_fits(slot));
    }
  }
  return node;
}

} // namespace assay::scenario
