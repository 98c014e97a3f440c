// The variables of one test, as far as its source tells. What may have been changed in ways that
// cannot be followed is forgotten, so that doubt never makes an assertion look vacuous.
#pragma once

#include "inspect/term.h"

#include <map>

namespace assay::inspect {

/// How sure it is that the code at hand runs, once, after the code before it.
struct Control {
  unsigned depth = 0;           ///< How many branches and loops it lies in.
  Origin origin = Origin::test; ///< Of what decides whether it runs.
  unsigned callback_depth = 0;  ///< Of the callback that it lies in, which may run at any time.
};

class Memory {
public:
  /// A declaration in the syntax tree.
  using Key = const void*;

  Control control;
  /// Counts effects that may change what the code under test answers.
  std::uint32_t clock = 0;

  SlotId declare(Key variable, Value value, bool is_const);
  /// For a reference to something that is not a plain variable.
  SlotId declare_view(Key variable, Value place);
  void alias(Key reference, SlotId slot) { ids_[reference] = slot; }
  std::optional<SlotId> find(Key variable) const;

  Value read(SlotId slot) const;
  /// Null unless the test itself has just set that field.
  Value read_field(SlotId slot, Key field) const;
  void write(SlotId slot, const Value& value);
  void write_field(SlotId slot, Key field, const Value& value);

  /// Something of the origin of `source` has been written into a part of these.
  void blur(const std::set<SlotId>& slots, const Term& source);
  /// From now on these may change whenever other code runs.
  void escape(const std::set<SlotId>& slots, Origin origin);
  void escape_all();
  bool has_escaped(SlotId slot) const { return slots_[slot].has_escaped; }

private:
  struct Slot {
    Value value;
    unsigned depth = 0;
    bool is_const = false;
    bool is_view = false;
    bool has_escaped = false;
    std::map<Key, std::pair<Value, std::uint32_t>> fields; ///< With the time of each write.
  };

  bool is_foreign_to_callback(const Slot& slot) const;
  Origin origin_now(const Term& term) const;

  std::vector<Slot> slots_;
  std::map<Key, SlotId> ids_;
};

} // namespace assay::inspect
