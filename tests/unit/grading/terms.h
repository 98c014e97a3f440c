// Short ways to write the terms that the walker would make of a test's source.
#pragma once

#include "inspect/term.h"

#include <string>
#include <utility>

namespace assay::inspect {

constexpr TypeFacts boolean{Shape::boolean, false, 0, 1};
constexpr TypeFacts signed_byte{Shape::integer, false, -128, 127};
constexpr TypeFacts unsigned_byte{Shape::integer, false, 0, 255};
constexpr TypeFacts floating{Shape::floating};
constexpr TypeFacts pointer{Shape::pointer};
constexpr TypeFacts own_class{Shape::other, true};

/// An answer of the code under test, different from every other.
inline Value computed(TypeFacts type = {}) {
  return unknown(Origin::computed, type);
}

inline Value call(const std::string& name, Values operands = {}, TypeFacts type = {},
                  Origin origin = Origin::computed) {
  return share({Term::Kind::call, name, std::move(operands), origin, type});
}

inline Value op(const Value& left, const std::string& symbol, const Value& right) {
  return operation(symbol, {left, right});
}

inline Value op(const Value& left, const std::string& symbol, Number right) {
  return op(left, symbol, constant(right));
}

inline Value negated(const Value& value) {
  return operation("!", {value});
}

inline Value arithmetic(const Value& left, const std::string& symbol, const Value& right,
                        TypeFacts type = floating) {
  return share(operation_term(symbol, {left, right}, type));
}

} // namespace assay::inspect
