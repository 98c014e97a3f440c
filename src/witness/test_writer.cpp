#include "witness/test_writer.h"

#include "support/glob.h"
#include "support/text.h"
#include "witness/c_literals.h"
#include "witness/literals.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace assay::witness {
namespace {

/// What each mutant gave in the place of one value of the original.
using Rivals = std::vector<const Datum*>;

Rivals items_at(const Rivals& rivals, std::size_t position) {
  Rivals items;
  for (const Datum* rival : rivals) {
    if (position < rival->items.size()) {
      items.push_back(&rival->items[position]);
    }
  }
  return items;
}

/// A macro splits its arguments at commas that only braces or angle brackets enclose.
std::string as_one_argument(const std::string& expression) {
  int depth = 0;
  char quote = '\0';
  for (std::size_t i = 0; i < expression.size(); ++i) {
    const char sign = expression[i];
    if (quote != '\0') {
      i += sign == '\\' ? 1 : 0;
      quote = sign == quote ? '\0' : quote;
    } else if (sign == ',' && depth == 0) {
      return "(" + expression + ")";
    } else {
      quote = sign == '"' || sign == '\'' ? sign : quote;
      depth += (sign == '(' ? 1 : 0) - (sign == ')' ? 1 : 0);
    }
  }
  return expression;
}

/// "ns::XMLDocument<int>" gives "xml_document".
std::string variable_for(std::string_view type) {
  type = type.substr(0, type.find('<'));
  type.remove_prefix(type.rfind(':') + 1);
  const auto is_upper = [&](std::size_t i) {
    return i < type.size() && std::isupper(static_cast<unsigned char>(type[i])) != 0;
  };
  std::string name;
  for (std::size_t i = 0; i < type.size(); ++i) {
    const bool starts_word = i > 1 && is_upper(i) && name.back() != '_' &&
                             (!is_upper(i - 1) || (i + 1 < type.size() && !is_upper(i + 1)));
    name += (starts_word ? "_" : "") + to_lower(type.substr(i, 1));
  }
  constexpr std::string_view keywords =
      " and asm auto bool break case catch char class concept const continue default delete do "
      "double else enum explicit export"
      " extern false float for friend goto if inline int long mutable namespace new not nullptr "
      "operator or private protected"
      " public register requires return short signed sizeof static struct switch template this "
      "throw true try typedef"
      " typeid typename union unsigned using virtual void volatile while xor ";
  return name == type || contains(keywords, fmt::format(" {} ", name)) ? "the_" + name : name;
}

class BodyWriter {
public:
  BodyWriter(const Case& one, const Api& api, const Dialect& dialect)
      : case_(one), api_(api), dialect_(dialect) {
    for (const Step& step : one.script) { // A variable must not hide a function.
      names_.insert(api.callables[step.callable].name);
    }
    for (const auto& [target, outcome] : one.mutants) {
      mutated_.push_back(Datum::list(outcome.results));
    }
  }

  TestBody write() {
    for (std::size_t position = 0;
         position < case_.script.size() && position <= case_.original.results.size(); ++position) {
      if (position == case_.original.results.size() ||
          case_.original.results[position].form == Datum::Form::list) {
        write_step(position);
      }
    }
    return body_;
  }

private:
  struct Object {
    std::string name;
    bool is_pointer = false;
  };
  /// An argument to look at after the call.
  struct Written {
    std::string expression; ///< Empty if it was null.
    ValueType type;
    bool is_pointee = false;
  };

  void add_line(const std::string& line) {
    body_.text += fmt::format("  {}\n", replace_all(line, "\n", "\n  "));
  }

  void check(const std::string& format, const std::string& first, const std::string& second = "") {
    add_line(fmt::format(fmt::runtime(format), as_one_argument(first), as_one_argument(second)));
    has_assertion_ = true;
  }

  std::string literal(const ValueType& type, const Datum& value, bool is_exact = false) const {
    return dialect_.is_c() ? c_literal_of(type, value) : literal_of(type, value, is_exact);
  }

  std::string fresh_name(std::string wanted) {
    wanted = wanted.empty() || wanted.starts_with('_') ? "value" : wanted;
    std::string name = wanted;
    for (int number = 2; !names_.insert(name).second; ++number) {
      name = fmt::format("{}{}", wanted, number);
    }
    return name;
  }

  std::string declare(const Parameter& parameter, const ValueType& type, const Datum& value) {
    std::string name = fresh_name(parameter.name);
    const bool is_const = !parameter.is_mutable && type.kind != Kind::c_string;
    add_line(fmt::format("{}{};", is_const ? "const " : "",
                         (dialect_.is_c() ? c_declaration_of : declaration_of)(type, name, value)));
    return name;
  }

  void expect_each(const std::string& expression, const ValueType& type, const Datum& value,
                   const Rivals& rivals) {
    constexpr std::size_t few = 6;
    if (type.kind == Kind::sequence && type.length == 0 && !dialect_.is_c()) {
      check(dialect_.require_equal, expression + ".size()", fmt::format("{}U", value.items.size()));
    }
    // In a long list, assert only on the first item at which each mutant differs.
    std::set<std::size_t> telling;
    for (const Datum* rival : rivals) {
      const auto same = std::ranges::mismatch(
          value.items, rival->items, [](const Datum& a, const Datum& b) { return !differ(a, b); });
      telling.insert(static_cast<std::size_t>(same.in1 - value.items.begin()));
    }
    const bool is_map = contains(type.spelling.substr(0, type.spelling.find('<')), "map") &&
                        type.kind == Kind::sequence;
    for (std::size_t i = 0; i < value.items.size(); ++i) {
      if (value.items.size() > few && !telling.contains(i)) {
        continue;
      }
      const Rivals items = items_at(rivals, i);
      if (type.kind == Kind::aggregate) {
        expect(fmt::format("{}.{}", expression, type.names[i]), type.parts[i], value.items[i],
               items);
      } else if (is_map) {
        const std::vector<ValueType>& entry = type.parts[0].parts;
        expect(fmt::format("{}.at({})", expression, literal_of(entry[0], value.items[i].items[0])),
               entry[1], value.items[i].items[1], items_at(items, 1));
      } else {
        expect(fmt::format("{}[{}]", expression, i), type.parts[0], value.items[i], items);
      }
    }
  }

  bool takes_one_assertion(const ValueType& type, const Datum& value) const {
    if (type.kind == Kind::optional) {
      return value.items.empty();
    }
    return (type.kind != Kind::sequence && type.kind != Kind::aggregate) ||
           (type.kind == Kind::sequence && type.is_comparable() && !dialect_.is_c());
  }

  void expect_bytes(const std::string& array, const std::string& bytes) {
    if (!bytes.empty()) {
      check(dialect_.is_true,
            fmt::format("memcmp({}, {}, {}) == 0", array, string_literal(bytes), bytes.size()));
    }
  }

  void expect(const std::string& expression, const ValueType& type, const Datum& value,
              const Rivals& rivals) {
    if (type.kind == Kind::optional) {
      check(value.items.empty() ? dialect_.is_false : dialect_.require,
            expression + ".has_value()");
      if (!value.items.empty()) {
        expect(expression + ".value()", type.parts[0], value.items[0], items_at(rivals, 0));
      }
    } else if (!takes_one_assertion(type, value)) {
      expect_each(expression, type, value, rivals);
    } else if (dialect_.is_c() && (type.kind == Kind::string || type.kind == Kind::bytes)) {
      expect_bytes(expression, value.text);
    } else if (type.kind == Kind::boolean) {
      check(value.number != 0 ? dialect_.is_true : dialect_.is_false, expression);
    } else if (type.kind == Kind::floating && std::isnan(value.number)) {
      check(dialect_.is_true, fmt::format("{}isnan({})", dialect_.standard, expression));
    } else if (type.kind == Kind::floating && std::isfinite(value.number)) {
      check(type.spelling == "float" ? dialect_.near_float : dialect_.near_double, expression,
            literal(type, value));
    } else {
      const bool is_c_string = type.kind == Kind::c_string && value.form == Datum::Form::text;
      check(is_c_string ? dialect_.equal_c_string : dialect_.equal, expression,
            literal(type, value));
    }
  }

  std::string object_argument(const Parameter& parameter, const Datum& label,
                              bool is_subject) const {
    if (label.number == 0 && dialect_.is_c()) {
      return dialect_.null;
    }
    if (label.number == 0) {
      return fmt::format("static_cast<{}{}*>(nullptr)", parameter.is_mutable ? "" : "const ",
                         parameter.type.spelling);
    }
    const Object& object = objects_.at(label.index());
    if (is_subject || object.is_pointer == (parameter.passing == Passing::pointer)) {
      return parameter.passing == Passing::moved ? fmt::format("std::move({})", object.name)
                                                 : object.name;
    }
    return (object.is_pointer ? "*" : "&") + object.name;
  }

  static std::string array_argument(const Parameter& parameter, const std::string& name,
                                    const Datum& value) {
    const std::size_t size = value.text.size() + value.items.size();
    if (parameter.passing == Passing::range) {
      return fmt::format("{0}, {0} + {1}", name, size);
    }
    return parameter.passing == Passing::counted ? fmt::format("{}, {}", name, size) : name;
  }

  std::string buffer_argument(const Parameter& parameter, const std::string& name) const {
    const bool needs_index =
        parameter.is_mutable && parameter.type.kind == Kind::string; // Before C++17.
    const std::string start = needs_index ? fmt::format("&{}[0]", name) : name + ".data()";
    if (parameter.passing != Passing::counted) {
      return parameter.passing == Passing::range ? fmt::format("{0}, {0} + {1}.size()", start, name)
                                                 : start;
    }
    return parameter.size_type == "unsigned long"
               ? fmt::format("{}, {}.size()", start, name)
               : fmt::format("{}, static_cast<{}>({}.size())", start, parameter.size_type, name);
  }

  std::string data_argument(const Callable& callable, const Parameter& parameter,
                            const Datum& value, std::vector<Written>& written) {
    const ValueType& type = parameter.type;
    if (parameter.passing == Passing::output_stream || parameter.passing == Passing::input_stream) {
      std::string name = fresh_name(parameter.name);
      add_line(parameter.is_mutable
                   ? fmt::format("std::ostringstream {};", name)
                   : fmt::format("std::istringstream {}({});", name, literal_of(type, value)));
      written.push_back({name + ".str()", {Kind::string, "std::string"}});
      return name;
    }
    if (parameter.passing == Passing::pointer) {
      const std::string name =
          value.items.empty() ? "" : declare(parameter, type.parts[0], value.items[0]);
      written.push_back({name, type.parts[0], true});
      return name.empty() ? dialect_.null : "&" + name;
    }
    // An object may keep a reference to what it was given.
    const bool is_brief = type.is_number() || type.kind == Kind::c_string ||
                          type.kind == Kind::string_view ||
                          ((type.kind == Kind::string || type.kind == Kind::optional) &&
                           !callable.result.is_object());
    if (parameter.passing == Passing::moved || (parameter.passing == Passing::value && is_brief)) {
      written.emplace_back();
      return literal(type, value, callable.is_overloaded);
    }
    const std::string name = declare(parameter, type, value);
    written.push_back({name, type});
    if (dialect_.is_c()) {
      return array_argument(parameter, name, value);
    }
    return parameter.passing == Passing::value || parameter.passing == Passing::reference
               ? name
               : buffer_argument(parameter, name);
  }

  std::string call_of(const Step& step, std::vector<Written>& written) {
    const Callable& callable = api_.callables[step.callable];
    const bool is_member =
        callable.form == Callable::Form::method || callable.form == Callable::Form::field;
    std::vector<std::string> arguments;
    for (std::size_t i = 0; i < step.arguments.size(); ++i) {
      const Parameter& parameter = callable.parameters[i];
      std::vector<Written> own;
      arguments.push_back(
          parameter.is_object()
              ? object_argument(parameter, step.arguments[i],
                                i == 0 &&
                                    (is_member || callable.form == Callable::Form::operator_symbol))
              : data_argument(callable, parameter, step.arguments[i], own));
      if (parameter.is_written()) {
        written.push_back(own.at(0));
      }
    }
    const bool has_subject =
        !arguments.empty() && callable.parameters[0].is_object() && step.arguments[0].number != 0;
    return callable.call_with(arguments,
                              has_subject && objects_.at(step.arguments[0].index()).is_pointer);
  }

  void expect_exception(const std::string& statement) {
    const Outcome& original = case_.original;
    const auto header = api_.exceptions.find(original.thrown);
    const bool is_standard = any_name_matches(
        {"std::*_error", "std::invalid_argument", "std::out_of_range", "std::exception"},
        original.thrown);
    if (header != api_.exceptions.end()) {
      body_.files.insert(header->second);
    }
    const bool message_tells = std::ranges::any_of(case_.mutants, [&](const auto& mutant) {
      return mutant.second.thrown == original.thrown && mutant.second.message != original.message;
    });
    if (!is_standard && (header == api_.exceptions.end() || contains(original.thrown, ","))) {
      add_line(fmt::format(fmt::runtime(dialect_.throws_any), statement));
    } else {
      add_line(fmt::format(fmt::runtime(message_tells ? dialect_.throws_message : dialect_.throws),
                           statement, original.thrown, string_literal(original.message)));
    }
  }

  void keep_object(const Step& step, const std::string& call, bool is_there) {
    const Callable& callable = api_.callables[step.callable];
    const Passing passing = callable.result.passing;
    const Object& object = objects_[step.label] = {
        fresh_name(variable_for(callable.result.type.spelling)), passing == Passing::pointer};
    if (dialect_.is_c()) {
      keep_c_object(callable, object, call);
    } else if (callable.form != Callable::Form::constructor) {
      add_line(fmt::format("auto{} {} = {};",
                           passing == Passing::value ? ""
                           : object.is_pointer       ? "*"
                                                     : "&",
                           object.name, call));
    } else if (const std::string arguments = call.substr(callable.name.size()); arguments == "()") {
      add_line(fmt::format("{} {}{{}};", callable.name, object.name));
    } else {
      add_line(fmt::format("{} {}{};", callable.name, object.name, arguments));
    }
    if (object.is_pointer) {
      check(dialect_.require,
            fmt::format("{} {} {}", object.name, is_there ? "!=" : "==", dialect_.null));
    }
  }

  /// What stands for a constructor there takes nothing, or a variable with all the fields.
  void keep_c_object(const Callable& callable, const Object& object, std::string value) {
    if (callable.form == Callable::Form::constructor) {
      value = callable.parameters.empty() ? "{0}" : value.substr(callable.name.size());
    }
    add_line(fmt::format(
        "{}{}{} {} = {};", object.is_pointer && !callable.result.is_mutable ? "const " : "",
        c_spelling_of(callable.result.type), object.is_pointer ? "*" : "", object.name, value));
  }

  void expect_result(const Callable& callable, const std::string& call, const Datum& value,
                     const Rivals& rivals) {
    const ValueType& type = callable.result.type;
    const bool is_allocated = callable.may_give_memory && !value.items.empty();
    const bool is_c_field = dialect_.is_c() && callable.form == Callable::Form::field; // No copy.
    if (is_c_field || (takes_one_assertion(type, value) && !is_allocated)) {
      expect(call, type, value, rivals);
      return;
    }
    const std::string name = fresh_name("result");
    const std::string holder = dialect_.is_c() ? "const " + c_spelling_of(type) : "const auto&";
    add_line(fmt::format("{} {} = {};", is_allocated ? "char*" : holder, name, call));
    expect(name, type, is_allocated ? value.items[0] : value, rivals);
    if (is_allocated) {
      add_line(fmt::format("{}free({});", dialect_.standard, name));
    }
  }

  void write_step(std::size_t position) {
    const Step& step = case_.script[position];
    const Callable& callable = api_.callables[step.callable];
    body_.files.insert(callable.files.begin(), callable.files.end());
    std::vector<Written> written;
    const std::string call = call_of(step, written);
    const bool must_discard = callable.must_be_used ||
                              callable.form == Callable::Form::constructor ||
                              (callable.form == Callable::Form::operator_symbol &&
                               callable.result.type.kind != Kind::nothing);
    const std::string statement =
        must_discard ? fmt::format("{}({})", dialect_.discard, call) : call;
    if (position == case_.original.results.size()) {
      expect_exception(as_one_argument(statement));
      return;
    }
    Rivals rivals;
    std::ranges::transform(mutated_, std::back_inserter(rivals),
                           [](const Datum& steps) { return &steps; });
    rivals = items_at(rivals, position);
    const std::vector<Datum>& values = case_.original.results[position].items;
    if (callable.gives_data()) {
      expect_result(callable, call, values.at(0), items_at(rivals, 0));
    } else if (callable.result.is_object() && (callable.result.passing == Passing::pointer ||
                                               is_used_later(case_.script, position, api_))) {
      keep_object(step, call, values.at(0).number != 0);
    } else if (dialect_.is_c() && callable.form == Callable::Form::constructor) {
      return; // An object that nothing uses.
    } else if (position + 1 == case_.script.size() && written.empty() && !has_assertion_) {
      check(dialect_.does_not_throw, statement);
    } else {
      add_line(statement + ";");
    }
    for (std::size_t i = 0, at = values.size() - written.size(); i < written.size(); ++i, ++at) {
      const Written& one = written[i];
      if (!one.expression.empty()) {
        expect(one.expression, one.type, one.is_pointee ? values[at].items.at(0) : values[at],
               one.is_pointee ? items_at(items_at(rivals, at), 0) : items_at(rivals, at));
      }
    }
  }

  const Case& case_;
  const Api& api_;
  const Dialect& dialect_;
  std::vector<Datum> mutated_;
  std::set<std::string> names_{"error", "std"};
  std::map<std::uint32_t, Object> objects_;
  bool has_assertion_ = false;
  TestBody body_;
};

} // namespace

TestBody body_of(const Case& one, const Api& api, const Dialect& dialect) {
  return BodyWriter(one, api, dialect).write();
}

std::string in_camel_case(std::string_view words) {
  std::string name;
  bool starts_word = true;
  for (const char letter : words) {
    const auto code = static_cast<unsigned char>(letter);
    if (std::isalnum(code) != 0) {
      name += starts_word ? static_cast<char>(std::toupper(code)) : letter;
    }
    starts_word = std::isalnum(code) == 0;
  }
  return name;
}

} // namespace assay::witness
