// OpenTelemetry's OTLP in JSON. The steps are the spans, in the order in which they began.
#include "support/mapped.h"
#include "support/text.h"
#include "trace/trace.h"

#include <algorithm>

namespace assay::trace {
namespace {

Json plain_value(const JsonNode& any);

Json plain_object(const std::vector<JsonNode>& pairs) {
  Json object = Json::object();
  for (const JsonNode& pair : pairs) {
    const std::optional<JsonNode> value = pair.find("value");
    object[pair.at("key").text()] = value ? plain_value(*value) : Json();
  }
  return object;
}

/// OTLP writes a 64-bit number as a string, and its readers take either.
long long whole_number(const JsonNode& node) {
  const auto number = parse_integer(node.value().is_string() ? node.text() : node.value().dump());
  if (!number) {
    throw node.error("this must be a whole number.");
  }
  return *number;
}

Json plain_value(const JsonNode& any) {
  if (const auto object = any.find("kvlistValue")) {
    return plain_object(object->items_of("values"));
  }
  if (const auto array = any.find("arrayValue")) {
    return mapped(array->items_of("values"), plain_value);
  }
  if (const auto number = any.find("intValue")) {
    return whole_number(*number);
  }
  return any.value().empty() ? Json() : any.value().front();
}

bool has_error_status(const JsonNode& span) {
  const std::optional<JsonNode> status = span.find("status");
  const std::optional<JsonNode> code = status ? status->find("code") : std::nullopt;
  return code && (code->value() == 2 || code->value() == "STATUS_CODE_ERROR");
}

/// Nothing for a call to a model or the span around an agent, just as a chat's words are left out.
std::optional<Step> step_of(const JsonNode& span) {
  const std::string tool_prefix = "execute_tool ";
  const Json attributes = plain_object(span.items_of("attributes"));
  const std::string name = span.at("name").text();
  const Json operation = attributes.value("gen_ai.operation.name", Json());
  Step step{name, attributes, has_error_status(span) || attributes.contains("error.type")};
  if (operation == "execute_tool" || attributes.contains("gen_ai.tool.name")) {
    step.state =
        attributes.value("gen_ai.tool.name",
                         Json(name.substr(name.starts_with(tool_prefix) ? tool_prefix.size() : 0)));
    step.arguments = attributes.value("gen_ai.tool.call.arguments", Json());
    step.hides_arguments = step.arguments.is_null() || step.arguments == Json("");
  } else if (!operation.is_null()) {
    return std::nullopt;
  }
  return step;
}

} // namespace

std::vector<Step> read_otlp(const std::vector<JsonNode>& requests) {
  std::multimap<long long, Step> by_start;
  const auto read_scope = [&](const JsonNode& scope) {
    for (const JsonNode& span : scope.items_of("spans")) {
      if (std::optional<Step> step = step_of(span)) {
        by_start.emplace(whole_number(span.at("startTimeUnixNano")), std::move(*step));
      }
    }
  };
  for (const JsonNode& request : requests) {
    for (const JsonNode& resource : request.at("resourceSpans").items()) {
      std::ranges::for_each(resource.items_of("scopeSpans"), read_scope);
      std::ranges::for_each(resource.items_of("instrumentationLibrarySpans"), read_scope);
    }
  }
  std::vector<Step> steps;
  steps.reserve(by_start.size());
  for (auto& [start, step] : by_start) {
    steps.push_back(std::move(step));
  }
  return steps;
}

} // namespace assay::trace
