// What a test's source says about a value: how it was made, and whether the code under test had a
// hand in it. Variables, parameters and helpers leave no trace, so grading sees through them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace assay::inspect {

/// In rising order: a value has the highest origin of all that went into it.
enum class Origin {
  test,     ///< Surely made by the test and the standard library alone.
  outside,  ///< A constant or an object of the code under test, or anything that is not known.
  computed, ///< A function of the code under test gave it.
};

enum class Shape { other, boolean, integer, floating, pointer };

/// Exact for every 64-bit integer on x86-64 and AArch64.
using Number = long double;

struct TypeFacts {
  Shape shape = Shape::other;
  bool is_own = false; ///< A class of the code under test, so comparing it runs that code.
  Number least = -std::numeric_limits<Number>::infinity();
  Number most = std::numeric_limits<Number>::infinity();
  bool is_matcher = false; ///< Of a test framework.
};

struct Term;
using Value = std::shared_ptr<const Term>;
using Values = std::vector<Value>;
/// Stands for a variable; see `Memory`.
using SlotId = std::size_t;

struct Term {
  enum class Kind {
    unknown,      ///< Equal only to itself.
    literal,      ///< `name` is its text.
    read,         ///< Of something that may change; `name` says of what.
    operation,    ///< `name` is the operator, or "round".
    call,         ///< A method's object is its first operand.
    construction, ///< `name` is the class.
    aggregate,    ///< One operand for each field or element.
  };

  Kind kind = Kind::unknown;
  std::string name;
  Values operands;
  Origin origin = Origin::test;
  TypeFacts type;
  std::optional<Number> number;
  const void* callee = nullptr; ///< Tells functions of one name apart.
  std::set<SlotId> handles;     ///< The variables that can be written through it.
  /// How many effects had happened when its evaluation began, and when it ended.
  std::uint32_t began = 0;
  std::uint32_t ended = 0;
  std::size_t size = 1; ///< Of the whole tree.

  bool is_constant() const { return number && origin == Origin::test; }
  bool is_operation(std::string_view symbol, std::size_t arity = 2) const;
  bool is_comparison() const;
  /// A call or a construction with one of these names.
  bool is_named(std::initializer_list<std::string_view> names) const;
};

Origin origin_of(const Values& values);
Value share(Term term);
Value constant(Number number);
Value unknown(Origin origin, TypeFacts type = {});
/// With its origin, and its number if those of the operands are known. By default it is boolean.
Term operation_term(const std::string& symbol, Values operands,
                    TypeFacts type = {Shape::boolean, false, 0, 1});
Value operation(const std::string& symbol, Values operands);

/// The result of an operator on numbers. Nothing for one that it does not know.
std::optional<Number> fold(std::string_view symbol, const std::vector<Number>& operands);

/// Whether they are one value: a copy, or the same expression with no effect in between.
bool are_same(const Value& one, const Value& other);
bool is_part_of(const Value& part, const Value& whole);

} // namespace assay::inspect
