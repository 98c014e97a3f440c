#include "witness/harness_source.h"

#include "helper/compiler_line.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay::witness {
namespace {

/// What a parameter adds to the entry of its callable.
struct Handling {
  std::string before;
  std::string argument;
  std::string after;
};

Handling object_handling(const Parameter& parameter, const std::string& name) {
  const std::string type = (parameter.is_mutable ? "" : "const ") + parameter.type.spelling;
  if (parameter.passing == Passing::pointer) {
    return {fmt::format("{}* {} = call.object_or_null<{}>();", type, name, parameter.type.spelling),
            name};
  }
  return {fmt::format("{}& {} = call.object<{}>();", type, name, parameter.type.spelling),
          parameter.passing == Passing::moved ? fmt::format("std::move({})", name) : name};
}

Handling buffer_handling(const Parameter& parameter, const std::string& name, Handling plain) {
  const bool is_string = parameter.type.kind == Kind::string;
  plain.before +=
      fmt::format(" {}auto* {}_start = {};", parameter.is_mutable ? "" : "const ", name,
                  is_string ? fmt::format("call.exact_copy({})", name) : name + ".data()");
  plain.argument = name + "_start";
  if (parameter.passing != Passing::start) {
    plain.argument += parameter.passing == Passing::range
                          ? fmt::format(", {0}_start + {0}.size()", name)
                          : fmt::format(", static_cast<{}>({}.size())", parameter.size_type, name);
  }
  if (is_string && parameter.is_mutable) {
    plain.after.insert(0, fmt::format("call.copy_back({0}_start, {0}); ", name));
  }
  return plain;
}

Handling handling_of(const Parameter& parameter, const std::string& name) {
  if (parameter.is_object()) {
    return object_handling(parameter, name);
  }
  const std::string& type = parameter.type.spelling;
  const char* constness = parameter.is_mutable ? "" : "const ";
  Handling plain{fmt::format("{}auto& {} = call.argument<{}>();", constness, name, type), name,
                 parameter.is_mutable ? fmt::format("write(call, {});", name) : ""};
  switch (parameter.passing) {
  case Passing::value:
  case Passing::reference:
    return plain;
  case Passing::moved:
    return {plain.before, fmt::format("static_cast<{}>({})", type, name)};
  case Passing::pointer:
    return {fmt::format("{}auto* {} = call.pointee<{}>();", constness, name,
                        parameter.type.parts[0].spelling),
            name, parameter.is_mutable ? fmt::format("write_pointee(call, {});", name) : ""};
  case Passing::output_stream:
    return {fmt::format("read_fields(call); auto& {} = call.own(new std::ostringstream());", name),
            name, fmt::format("write(call, {}.str());", name)};
  case Passing::input_stream:
    return {fmt::format(
                "auto& {} = call.own(new std::istringstream(call.argument<std::string>()));", name),
            name};
  default:
    return buffer_handling(parameter, name, std::move(plain));
  }
}

std::string statement_for(const Callable& callable, const std::string& expression) {
  const Parameter& result = callable.result;
  if (callable.may_give_memory) {
    return fmt::format(
        "call.allocated_before = assay_harness::allocated_bytes(); call.give_memory({});",
        expression);
  }
  if (!result.is_object()) {
    return fmt::format("{}{});", callable.gives_data() ? "write(call, " : "static_cast<void>(",
                       expression);
  }
  if (result.passing != Passing::value) {
    return fmt::format("call.give_object({}({}));",
                       result.passing == Passing::reference ? "std::addressof" : "", expression);
  }
  const std::string made = callable.form == Callable::Form::constructor
                               ? expression
                               : fmt::format("{}({})", result.type.spelling, expression);
  return fmt::format("call.give_object(std::addressof(call.own(::new {})));", made);
}

std::string entry_for(const Callable& callable, std::uint32_t number) {
  std::vector<std::string> before;
  std::vector<std::string> arguments;
  std::vector<std::string> after;
  for (const Parameter& parameter : callable.parameters) {
    const Handling handling = handling_of(parameter, fmt::format("a{}", before.size()));
    before.push_back(handling.before);
    arguments.push_back(handling.argument);
    after.push_back(handling.after);
  }
  return fmt::format("#line 1 \"{0}{1}\"\nstatic void {0}{1}(assay_harness::Call& call) {{ {2} "
                     "assay_harness::soil_stack(); {3} {4} }}\n",
                     call_marker, number, join(before, " "),
                     statement_for(callable, callable.call_with(arguments)), join(after, " "));
}

/// `read` and `write` for a struct, after those for its fields. Skips the types in `known`.
std::string overloads_for(const ValueType& type, std::set<std::string>& known) {
  std::string text;
  for (const ValueType& part : type.parts) {
    text += overloads_for(part, known);
  }
  if (type.kind == Kind::aggregate && !type.spelling.starts_with("std::pair<") &&
      known.insert(type.spelling).second) {
    text += fmt::format(
        "inline void read(Call& call, ::{0}& value) {{ read_fields(call, value.{1}); }}\n"
        "inline void write(Call& call, const ::{0}& value) {{ write_fields(call, value.{1}); }}\n",
        type.spelling, join(type.names, ", value."));
  }
  return text;
}

} // namespace

std::vector<std::string> files_for(const Api& api, const std::set<std::uint32_t>& callables) {
  std::set<std::string> all;
  for (const std::uint32_t index : callables) {
    all.insert(api.callables[index].files.begin(), api.callables[index].files.end());
  }
  std::vector files(all.begin(), all.end());
  std::ranges::stable_partition(files,
                                [](const std::string& file) { return !is_source_file(file); });
  return files;
}

std::string harness_source(const Api& api, const std::set<std::uint32_t>& callables,
                           const IncludeOf& include_of) {
  std::string text = "#include \"witness/harness/call.h\"\n";
  std::size_t number = 0;
  for (const std::string& file : files_for(api, callables)) {
    text += fmt::format("#line 1 \"{}{}\"\n{}", file_marker, number++, include_of(file));
  }
  std::set<std::string> known;
  std::vector<std::string> entries(api.callables.size() + 1, "nullptr");
  for (const std::uint32_t index : callables) {
    const Callable& callable = api.callables[index];
    std::string overloads = overloads_for(callable.result.type, known);
    for (const Parameter& parameter : callable.parameters) {
      overloads += overloads_for(parameter.type, known);
    }
    text += fmt::format("#line 1 \"{}{}\"\nnamespace assay_harness {{\n{}}}\n{}", call_marker,
                        index, overloads, entry_for(callable, index));
    entries[index] = fmt::format("{}{}", call_marker, index);
  }
  return text +
         fmt::format(
             "#line 1 \"table\"\nconst assay_harness::Entry assay_harness::entries[] = {{{}}};\n",
             join(entries, ",\n"));
}

} // namespace assay::witness
