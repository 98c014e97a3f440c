// What a test could call in a project, and with what. Nothing of Clang shows through it.
#pragma once

#include "witness/datum.h"

#include <map>
#include <set>

namespace assay::witness {

enum class Kind {
  nothing, ///< `void`, or a result that no test could look at.
  boolean,
  character,
  integer,
  floating,
  enumeration,
  string,
  string_view,
  c_string, ///< It may be null. With a `length`, it is an array of `char`.
  bytes,    ///< A vector of `unsigned char`, for which inputs are made as text is.
  sequence,
  optional,
  aggregate,
  object, ///< Not data: it comes from an earlier call.
};

struct ValueType {
  Kind kind = Kind::nothing;
  std::string spelling;
  Number least = 0;
  Number most = 0;
  std::vector<ValueType> parts;   ///< The element, or the fields.
  std::vector<std::string> names; ///< Of the fields, or of the enumerators.
  std::vector<Number> values;     ///< Of the enumerators.
  std::size_t length = 0;         ///< Of an array; 0 if it may have any.
  std::string tag;                ///< "struct " or the like, if C needs that before the spelling.

  bool is_number() const { return kind >= Kind::boolean && kind <= Kind::enumeration; }
  bool is_text() const { return kind >= Kind::string && kind <= Kind::bytes; }
  bool is_c_array() const { return spelling.ends_with(']'); }
  /// Whether `==` is there, and is what a test should use.
  bool is_comparable() const;
};

enum class Passing {
  value, ///< For data, also a reference to const.
  reference,
  moved,
  pointer, ///< For data, the type is then an optional, which is empty for null.
  start,   ///< A pointer to the first element, with nothing to say how many there are.
  counted, ///< The start, and the size in the next argument.
  range,   ///< The start, and the end in the next argument.
  output_stream,
  input_stream,
};

struct Parameter {
  std::string name;
  ValueType type;
  Passing passing = Passing::value;
  bool is_mutable = false;
  std::string size_type; ///< For `counted`.

  bool is_object() const { return type.kind == Kind::object; }
  /// Whether its value after the call is a part of the outcome.
  bool is_written() const { return is_mutable && !is_object(); }
};

struct Callable {
  enum class Form { function, method, field, constructor, operator_symbol };

  Form form = Form::function;
  std::string name;     ///< A function's is qualified, and an operator's is its symbol.
  std::string function; ///< As a mutant names it.
  std::vector<Parameter> parameters; ///< For a member, the first is the object.
  Parameter result;
  bool is_overloaded = false;
  bool must_be_used = false;    ///< The compiler warns if its result is dropped.
  bool may_give_memory = false; ///< It returns a `char*` in C, which the caller may have to free.
  std::set<std::string> files;  ///< To include.

  std::string signature() const;
  bool gives_data() const { return result.type.kind != Kind::nothing && !result.is_object(); }
  /// The expression that calls it. `is_pointer` tells that the object of a member is one.
  std::string call_with(const std::vector<std::string>& arguments, bool is_pointer = false) const;
};

/// All overloads of a name count as one function.
struct FunctionFacts {
  std::set<std::string> callees;
  std::set<Number> numbers;
  std::set<std::string> texts;
  std::string why_not_callable; ///< Such as "it is not public".
  std::string unseen_result;    ///< Its type, if a test could not look at it.
};

struct Api {
  std::vector<Callable> callables;
  std::map<std::string, FunctionFacts> functions;
  std::map<std::string, std::string> exceptions; ///< The header of each class that is thrown.
  std::set<std::string> c_files;                 ///< Those that C units read.
};

} // namespace assay::witness
