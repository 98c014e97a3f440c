// Makes values of a type, varies them, and makes them smaller.
#pragma once

#include "fuzz/generator.h"
#include "witness/api.h"

namespace assay::witness {

/// What the code in question compares its inputs with.
struct Hints {
  std::vector<Number> numbers;
  Language language;
  const std::vector<std::string>* samples = nullptr; ///< Whole texts that the project can read.
};

Hints hints_from(const std::vector<Number>& numbers, const std::vector<std::string>& words,
                 const std::vector<std::string>& samples);

Datum random_value(const ValueType& type, const Hints& hints, Random& random);
Datum varied_value(const ValueType& type, const Datum& value, const Hints& hints, Random& random);
/// The value nearest to `number` that this numeric type can hold.
Datum number_for(const ValueType& type, Number number);

/// See `Shrinker::smaller`. It leaves the parts of a value alone.
std::optional<std::vector<Datum>> smaller_values(const ValueType& type, const Datum& value,
                                                 std::size_t pass);

/// Whether the datum has the shape of the type.
bool fits(const ValueType& type, const Datum& value);

} // namespace assay::witness
