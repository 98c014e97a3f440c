#include "scenario/model/model.h"

#include "support/mapped.h"
#include "support/text.h"

#include <charconv>
#include <cmath>

namespace assay::scenario {

std::string Model::folded(std::string_view name) const {
  return is_case_sensitive ? std::string(name) : to_lower(name);
}

std::optional<std::size_t> Model::find_slot(std::string_view name) const {
  const std::string wanted = folded(name);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (slots[slot].name.size() == wanted.size() && folded(slots[slot].name) == wanted) {
      return slot;
    }
  }
  return std::nullopt;
}

std::vector<std::string> Model::slot_names() const {
  return mapped(slots, &Slot::name);
}

std::optional<double> number_in(std::string_view text) {
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() && std::isfinite(number) ? std::optional(number)
                                                                            : std::nullopt;
}

} // namespace assay::scenario
