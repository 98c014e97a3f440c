// Makes structs and enums convertible to and from `Json`. The conversions are templates, so only a
// file that converts something needs support/json.h, and pays for compiling it.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

/// A member that is missing keeps its default, so that a newer assay reads what an older one
/// stored.
#define ASSAY_SERIALIZABLE(Type, ...)                                                              \
  template <typename Stored>                                                                       \
  void to_json(Stored& stored, const Type& value) {                                                \
    ASSAY_FOR_EACH(ASSAY_STORE_MEMBER, __VA_ARGS__)                                                \
  }                                                                                                \
  template <typename Stored>                                                                       \
  void from_json(const Stored& stored, Type& value) {                                              \
    const auto& members = stored.template get_ref<const typename Stored::object_t&>();             \
    ASSAY_FOR_EACH(ASSAY_LOAD_MEMBER, __VA_ARGS__)                                                 \
  }

/// Also defines `name_of`. The names are in the order of the enumerators, and an unknown name is
/// read as the first.
#define ASSAY_NAMED_ENUM(Enum, ...)                                                                \
  constexpr auto names_of(Enum /*any*/) {                                                          \
    return std::to_array<std::string_view>({__VA_ARGS__});                                         \
  }                                                                                                \
  inline std::string name_of(Enum value) {                                                         \
    return std::string(names_of(value).at(static_cast<std::size_t>(value)));                       \
  }                                                                                                \
  template <typename Stored>                                                                       \
  void to_json(Stored& stored, Enum value) {                                                       \
    stored = name_of(value);                                                                       \
  }                                                                                                \
  template <typename Stored>                                                                       \
  void from_json(const Stored& stored, Enum& value) {                                              \
    const auto names = names_of(Enum());                                                           \
    const auto name = std::ranges::find(names, stored.template get<std::string>());                \
    value = static_cast<Enum>(name != names.end() ? name - names.begin() : 0);                     \
  }

#define ASSAY_STORE_MEMBER(name) stored[#name] = value.name;
#define ASSAY_LOAD_MEMBER(name)                                                                    \
  if (const auto member = members.find(#name); member != members.end()) {                          \
    member->second.get_to(value.name);                                                             \
  }

// A macro cannot call itself, so each further step waits for one of the scans of ASSAY_RESCAN.
#define ASSAY_FOR_EACH(macro, ...) ASSAY_RESCAN(ASSAY_FOR_FIRST(macro, __VA_ARGS__))
#define ASSAY_FOR_FIRST(macro, first, ...)                                                         \
  macro(first) __VA_OPT__(ASSAY_FOR_REST ASSAY_PARENTHESES(macro, __VA_ARGS__))
#define ASSAY_FOR_REST() ASSAY_FOR_FIRST
#define ASSAY_PARENTHESES ()
#define ASSAY_RESCAN(...)                                                                          \
  ASSAY_SCAN_4(ASSAY_SCAN_4(ASSAY_SCAN_4(ASSAY_SCAN_4(ASSAY_SCAN_4(ASSAY_SCAN_4(__VA_ARGS__))))))
#define ASSAY_SCAN_4(...) ASSAY_SCAN(ASSAY_SCAN(ASSAY_SCAN(ASSAY_SCAN(__VA_ARGS__))))
#define ASSAY_SCAN(...) __VA_ARGS__
