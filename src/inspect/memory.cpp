#include "inspect/memory.h"

#include <algorithm>

namespace assay::inspect {

SlotId Memory::declare(Key variable, Value value, bool is_const) {
  slots_.push_back({std::move(value), control.depth, is_const});
  return ids_[variable] = slots_.size() - 1;
}

SlotId Memory::declare_view(Key variable, Value place) {
  const SlotId slot = declare(variable, std::move(place), false);
  slots_[slot].is_view = true;
  return slot;
}

std::optional<SlotId> Memory::find(Key variable) const {
  const auto found = ids_.find(variable);
  return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

bool Memory::is_foreign_to_callback(const Slot& slot) const {
  return slot.depth < control.callback_depth && !slot.is_const;
}

Origin Memory::origin_now(const Term& term) const {
  Origin origin = term.origin;
  for (const SlotId handle : term.handles) {
    origin = std::max(origin, slots_[handle].value->origin);
  }
  return origin;
}

Value Memory::read(SlotId id) const {
  const Slot& slot = slots_[id];
  const Origin origin = std::max(origin_now(*slot.value),
                                 is_foreign_to_callback(slot) ? Origin::outside : Origin::test);
  if (!slot.has_escaped && !slot.is_view && !is_foreign_to_callback(slot) &&
      origin == slot.value->origin) {
    return slot.value;
  }
  return share({.kind = Term::Kind::read,
                .name = std::to_string(id),
                .origin = origin,
                .type = slot.value->type,
                .handles = slot.value->handles,
                .began = clock,
                .ended = clock});
}

Value Memory::read_field(SlotId id, Key field) const {
  const Slot& slot = slots_[id];
  const auto written = slot.fields.find(field);
  if (written == slot.fields.end() || is_foreign_to_callback(slot)) {
    return nullptr;
  }
  const auto& [value, time] = written->second;
  return value->handles.empty() && (!slot.has_escaped || time == clock) ? value : nullptr;
}

void Memory::write(SlotId id, const Value& value) {
  Slot& slot = slots_[id];
  if (slot.depth < control.depth || slot.is_view || slot.has_escaped) {
    blur({id}, *value);
  } else {
    slot.value = value;
    slot.fields.clear();
  }
}

void Memory::write_field(SlotId id, Key field, const Value& value) {
  auto fields = std::move(slots_[id].fields);
  blur({id}, *value);
  fields.erase(field);
  if (slots_[id].depth >= control.depth && !slots_[id].is_view) {
    fields[field] = {value, clock};
  }
  slots_[id].fields = std::move(fields);
}

void Memory::blur(const std::set<SlotId>& ids, const Term& source) {
  for (const SlotId id : ids) {
    Slot& slot = slots_[id];
    if (slot.is_const) {
      continue;
    }
    const Value before = slot.value;
    Term after{.origin = std::max({before->origin, source.origin,
                                   slot.depth < control.depth ? control.origin : Origin::test}),
               .type = before->type,
               .handles = before->handles};
    after.handles.insert(source.handles.begin(), source.handles.end());
    after.handles.erase(id);
    slot.value = share(std::move(after));
    slot.fields.clear();
    if (is_foreign_to_callback(slot)) {
      escape({id}, Origin::computed);
    }
    if (slot.has_escaped || slot.is_view) {
      ++clock;
      escape(source.handles, slot.value->origin);
    }
    if (slot.is_view) { // A view refers only to older slots, so the recursion ends.
      blur({before->handles.begin(), before->handles.lower_bound(id)}, source);
    }
  }
}

void Memory::escape(const std::set<SlotId>& ids, Origin origin) {
  origin = std::max(origin, Origin::outside);
  for (const SlotId id : ids) {
    Slot& slot = slots_[id];
    if (slot.is_const || (slot.has_escaped && slot.value->origin >= origin)) {
      continue;
    }
    const Value before = slot.value;
    slot.has_escaped = true;
    slot.value = share({.origin = std::max(before->origin, origin),
                        .type = before->type,
                        .handles = before->handles});
    escape(before->handles, origin);
  }
}

void Memory::escape_all() {
  for (SlotId id = 0; id < slots_.size(); ++id) {
    escape({id}, Origin::outside);
  }
}

} // namespace assay::inspect
