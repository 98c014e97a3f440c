// Types, values and callables, as the scanner would describe them.
#pragma once

#include "tests/scratch.h"
#include "witness/script.h"

#include <cfloat>
#include <limits>

namespace assay::witness {

using Form = Callable::Form;
using Texts = std::vector<std::string>;

constexpr Number infinity = std::numeric_limits<Number>::infinity();
constexpr Number not_a_number = std::numeric_limits<Number>::quiet_NaN();

inline ValueType bool_type() {
  return {Kind::boolean, "bool", 0, 1};
}
inline ValueType char_type() {
  return {Kind::character, "char", -128, 127};
}
inline ValueType int_type() {
  return {Kind::integer, "int", INT32_MIN, INT32_MAX};
}
inline ValueType unsigned_type() {
  return {Kind::integer, "unsigned long", 0, UINT64_MAX};
}
inline ValueType float_type() {
  return {Kind::floating, "float", -FLT_MAX, FLT_MAX};
}
inline ValueType double_type() {
  return {Kind::floating, "double", -DBL_MAX, DBL_MAX};
}
inline ValueType string_type() {
  return {Kind::string, "std::string"};
}
inline ValueType c_string_type() {
  return {Kind::c_string, "const char*"};
}
inline ValueType bytes_type() {
  return {Kind::bytes, "std::vector<unsigned char>"};
}
inline ValueType enum_type() {
  return {Kind::enumeration, "Tone", 0, 0, {}, {"Tone::low", "Tone::high"}, {2, 7}};
}
inline ValueType vector_of(const ValueType& part) {
  return {Kind::sequence, "std::vector<" + part.spelling + ">", 0, 0, {part}};
}
inline ValueType optional_of(const ValueType& part) {
  return {Kind::optional, "std::optional<" + part.spelling + ">", 0, 0, {part}};
}
inline ValueType array_type() {
  return {Kind::sequence, "int [2]", 0, 0, {int_type()}, {}, {}, 2};
}
inline ValueType point_type() {
  return {Kind::aggregate, "Point", 0, 0, {int_type(), bool_type()}, {"x", "on"}};
}
inline ValueType pair_of(const ValueType& first, const ValueType& second) {
  return {Kind::aggregate,
          "std::pair<" + first.spelling + ", " + second.spelling + ">",
          0,
          0,
          {first, second},
          {"first", "second"}};
}

inline Datum whole(Number number) {
  return Datum::whole(number);
}
inline Datum real(Number number) {
  return {Datum::Form::real, number};
}
inline Datum text(const std::string& bytes) {
  return Datum::of_text(bytes);
}
template <typename... Items>
Datum list(const Items&... items) {
  return Datum::list({items...});
}

inline Parameter data(const ValueType& type, Passing passing = Passing::value,
                      bool is_mutable = false) {
  return {"in", type, passing, is_mutable};
}
inline Parameter object(const std::string& type, Passing passing = Passing::reference,
                        bool is_mutable = true) {
  return {"", {Kind::object, type}, passing, is_mutable};
}
inline Callable callable(const std::string& name, const std::vector<Parameter>& parameters,
                         const Parameter& result = {}, Form form = Form::function) {
  return {form, name, name, parameters, result};
}

/// A C library with a box, and a lid that comes from a box.
enum BoxCall : std::uint32_t {
  box_new,
  box_add,
  box_size,
  box_free,
  box_lid,
  lid_fit,
  twice,
  haunt
};
inline Api box_api() {
  const Parameter box = object("Box", Passing::pointer);
  const Parameter const_box = object("Box", Passing::pointer, false);
  return {{callable("box_new", {}, box), callable("box_add", {box, data(int_type())}),
           callable("box_size", {const_box}, data(int_type())), callable("box_Free", {box}),
           callable("box_lid", {box}, object("Lid")),
           callable("lid_fit",
                    {object("Lid"), const_box, data(vector_of(int_type())), data(string_type())}),
           callable("twice", {data(int_type())}, data(int_type())),
           callable("haunt", {data(int_type()), object("Ghost")})}};
}

inline std::string shown(const Script& script) {
  return encoded(datum_of(script));
}

} // namespace assay::witness
