// Greedy: each new sequence begins as one that holds a missing order, and climbs by small changes.
#include "scenario/sequence_rows.h"

#include "scenario/covering/tuples.h"
#include "support/random.h"
#include "support/text.h"

#include <algorithm>
#include <cmath>

namespace assay::scenario {
namespace {

class SequenceChooser {
public:
  SequenceChooser(Space& space, std::size_t slot, Node allowed, std::uint64_t seed)
      : space_(space), slot_(slot), own_(space.layout.model.slots[slot]), allowed_(allowed),
        first_(space.layout.firsts[slot]), end_(static_cast<std::uint32_t>(own_.values.size())),
        counter_(space.layout, space.diagram, {allowed}), random_(seed, slot + 1) {}

  std::vector<Row> choose() {
    // The lower strengths add only what constraints keep out of longer sequences.
    for (strength_ = std::min(own_.cover, own_.most); strength_ > 0; --strength_) {
      cover();
    }
    if (chosen_.empty()) {
      chosen_.emplace_back();
    }
    for (Chosen& sequence : chosen_) {
      sequence.resize(own_.most, end_);
    }
    std::ranges::sort(chosen_);
    return std::move(chosen_);
  }

private:
  void cover() {
    const double orders = std::pow(end_, strength_);
    ways_ = count_tuples(Row(own_.most, 1), strength_);
    if (std::max(orders, ways_) > most_tuples) {
      throw refusal(
          "'{}' has too many orders of {} values to cover; the limit is {}.\nLower its strength.",
          own_.name, strength_, with_commas(most_tuples));
    }
    marks_.assign(static_cast<std::size_t>(orders), 0);
    std::ranges::for_each(chosen_, [&](const Chosen& sequence) { mark(sequence, held); });
    for (std::size_t order = 0; order < marks_.size(); ++order) {
      while (marks_[order] != held) {
        std::optional<Chosen> sequence = one_with(order);
        if (!sequence) {
          break;
        }
        climb(*sequence);
        mark(*sequence, held);
        chosen_.push_back(std::move(*sequence));
      }
    }
  }

  /// Gives the mark to the sequence's missing orders, and counts them.
  std::size_t mark(const Chosen& sequence, std::uint32_t stamp, std::size_t from = 0,
                   std::size_t taken = 0, std::size_t order = 0) {
    if (taken == strength_) {
      return marks_[order] < stamp ? (marks_[order] = stamp, 1) : 0;
    }
    std::size_t count = 0;
    for (std::size_t place = from; place < sequence.size(); ++place) {
      count += mark(sequence, stamp, place + 1, taken + 1, (order * end_) + sequence[place]);
    }
    return count;
  }

  std::optional<Chosen> one_with(std::size_t order) {
    Chosen values(strength_);
    for (std::size_t place = strength_; place-- > 0; order /= end_) {
      values[place] = static_cast<std::uint32_t>(order % end_);
    }
    if (repeats_wrongly(values)) {
      return std::nullopt;
    }
    Node node = space_.diagram.both(allowed_, space_.conditions.has_in_order(slot_, values));
    space_.diagram.forget_combinations();
    Counter counter(space_.layout, space_.diagram, {node});
    if (counter.count(node, first_) == 0) {
      return std::nullopt;
    }
    Row row(space_.layout.sizes.size());
    Chosen candidates(end_);
    std::ranges::generate(candidates, [next = 0U]() mutable { return next++; });
    for (std::uint32_t variable = first_; variable < first_ + own_.most; ++variable) {
      random_.shuffle(candidates);
      const auto next = std::ranges::find_if(candidates, [&](std::uint32_t value) {
        return counter.count_after(row, node, variable, value) > 0;
      });
      row[variable] = next != candidates.end() ? *next : end_;
      node = space_.diagram.follow(node, variable, row[variable]);
    }
    return space_.layout.chosen_in(row, slot_);
  }

  bool repeats_wrongly(Chosen values) const {
    std::ranges::sort(values);
    return own_.pick == Pick::permutation && std::ranges::adjacent_find(values) != values.end();
  }

  bool is_allowed(const Chosen& sequence) {
    Node node = allowed_;
    for (std::uint32_t place = 0; place < own_.most; ++place) {
      node = space_.diagram.follow(node, first_ + place,
                                   place < sequence.size() ? sequence[place] : end_);
    }
    return !repeats_wrongly(sequence) &&
           counter_.count(node, first_ + static_cast<std::uint32_t>(own_.most)) > 0;
  }

  Chosen changed(Chosen sequence) {
    const auto from =
        sequence.begin() + static_cast<std::ptrdiff_t>(random_.below(sequence.size()));
    const bool has_spare_values = own_.pick == Pick::repetition || sequence.size() < end_;
    const auto value = has_spare_values && random_.one_in(2)
                           ? static_cast<std::uint32_t>(random_.below(end_))
                           : *from;
    sequence.erase(from);
    sequence.insert(
        sequence.begin() + static_cast<std::ptrdiff_t>(random_.below(sequence.size() + 1)), value);
    return sequence;
  }

  void climb(Chosen& sequence) {
    std::size_t best = mark(sequence, ++stamp_);
    const auto tries = static_cast<std::size_t>(
        std::min(2e7 / ways_, 40.0 * end_ * static_cast<double>(own_.most)));
    for (std::size_t tried = 0; tried < tries; ++tried) {
      // The reverse of a sequence holds the opposite of each of its orders.
      Chosen other = tried == 0 && !chosen_.empty()
                         ? Chosen(chosen_.back().rbegin(), chosen_.back().rend())
                         : changed(sequence);
      if (const std::size_t gain = is_allowed(other) ? mark(other, ++stamp_) : 0; gain >= best) {
        best = gain;
        sequence = std::move(other);
      }
    }
  }

  static constexpr std::uint32_t held = UINT32_MAX;

  Space& space_;
  std::size_t slot_;
  const Slot& own_;
  Node allowed_;
  std::uint32_t first_;
  std::uint32_t end_;
  Counter counter_;
  Random random_;
  std::size_t strength_ = 0;
  double ways_ = 0; ///< To take `strength_` steps of a sequence.
  /// For each order: `held`, or else the last count that took it in, so that none counts it twice.
  std::vector<std::uint32_t> marks_;
  std::uint32_t stamp_ = 0;
  std::vector<Chosen> chosen_;
};

} // namespace

std::vector<Row> sequence_rows(Space& space, std::size_t slot, Node allowed, std::uint64_t seed) {
  return SequenceChooser(space, slot, allowed, seed).choose();
}

} // namespace assay::scenario
