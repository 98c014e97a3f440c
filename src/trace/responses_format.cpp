// The items of OpenAI's Responses API that are calls and their outputs.
#include "trace/conversation.h"

namespace assay::trace {
namespace {

/// Each built-in tool has its own key for them.
Json arguments_of_item(const Json& item) {
  for (const char* key :
       {"arguments", "input", "action", "actions", "operation", "queries", "code"}) {
    if (item.contains(key) && !item[key].is_null()) {
      return item[key];
    }
  }
  return {};
}

/// The output of a local shell, and a call that the server runs, have only an "id".
std::string call_id_of(const JsonNode& item) {
  return item.text_of("call_id", item.text_of("id"));
}

std::string tool_name_of(const JsonNode& call, const std::string& type) {
  if (type == "function_call" || type == "custom_tool_call" || type == "mcp_call") {
    return call.at("name").text();
  }
  return call.text_of("name", type.substr(0, type.rfind("_call")));
}

void read_call_item(const JsonNode& call, const std::string& type, Conversation& conversation) {
  const std::string status = call.text_of("status");
  const std::string id = call_id_of(call);
  conversation.add_call(id, tool_name_of(call, type), arguments_of_item(call.value())).has_failed =
      status == "failed" || status == "incomplete" || flags_error(call.value());
  if (const auto output = call.find("output")) {
    conversation.add_answer(id, output->value(), false);
  }
}

void read_output_item(const JsonNode& item, Conversation& conversation) {
  const bool has_failed = item.text_of("status") == "failed" || flags_error(item.value());
  if (!conversation.add_answer(call_id_of(item), item.value().value("output", Json()),
                               has_failed)) {
    throw answer_without_call(item);
  }
}

} // namespace

bool read_responses_item(const JsonNode& item, Conversation& conversation) {
  const std::string type = type_of(item.value());
  if (type == "item_reference") {
    throw item.error(
        "this only refers to an item, which may be a call. Put the item in its place.");
  }
  if (type.ends_with("_call") || type == "program") {
    read_call_item(item, type, conversation);
    return true;
  }
  if (type.ends_with("_call_output")) {
    read_output_item(item, conversation);
    return true;
  }
  return type == "program_output" || type == "tool_search_output";
}

} // namespace assay::trace
