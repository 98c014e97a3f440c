#include "scenario/model/model.h"

#include "scenario/model/words.h"
#include "support/mapped.h"

namespace assay::scenario {

std::string Model::folded(std::string_view name) const {
  return is_case_sensitive ? std::string(name) : fold_case(name);
}

std::optional<std::size_t> Model::find_slot(std::string_view name) const {
  const std::string wanted = folded(name);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (slots[slot].folded_name == wanted) {
      return slot;
    }
  }
  return std::nullopt;
}

std::vector<std::string> Model::slot_names() const {
  return mapped(slots, &Slot::name);
}

} // namespace assay::scenario
