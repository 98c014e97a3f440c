// How a case is spelt as a row of variables: the context, then the sequences that have covering
// arrays, the other sequences, and the events.
#pragma once

#include "scenario/covering/diagram.h"
#include "scenario/model/model.h"
#include "support/named_text.h"

namespace assay::scenario {

/// Positions in a slot's values.
using Chosen = std::vector<std::uint32_t>;

/// A slot of the context is one variable. A sequence has one for each step, in which the number
/// after its last value marks the end. An event has one that is 0 if it is absent, and then one for
/// its moment, likewise.
struct Layout {
  Layout(const Model& whole, const NamedText& source);

  const Slot& slot_at(std::uint32_t variable) const { return model.slots[owners[variable]]; }
  Chosen chosen_in(const Row& row, std::size_t slot) const;
  /// During which step, from 1; or after how many.
  std::optional<std::size_t> moment_in(const Row& row, std::size_t slot) const;
  std::string text_of(std::size_t slot, const Chosen& chosen) const;

  const Model& model;
  std::vector<std::uint32_t> sizes;
  std::vector<std::size_t> owners;          ///< The slot of each variable.
  std::vector<std::uint32_t> firsts;        ///< The first variable of each slot.
  std::vector<std::vector<Chosen>> choices; ///< For a slot of the context: its variable's values.
  std::uint32_t context_end = 0;
  std::uint32_t covered_end = 0;
};

} // namespace assay::scenario
