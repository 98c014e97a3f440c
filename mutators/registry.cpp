#include "mutators/mutator.h"

#include <array>

namespace assay {

std::span<const Mutator* const> all_mutators() {
  static constexpr std::array all{
      &mutators::relational,
      &mutators::arithmetic,
      &mutators::logical,
      &mutators::bitwise,
      &mutators::compound_assignment,
      &mutators::increment,
      &mutators::unary,
      &mutators::condition,
      &mutators::statement,
      &mutators::return_value,
      &mutators::literal,
      &mutators::function_body,
      &mutators::operand,
      &mutators::member,
  };
  return all;
}

} // namespace assay
