// A message with a role. Every vendor has them, and chat completions also keep the calls in them.
#include "trace/conversation.h"

#include <algorithm>
#include <set>

namespace assay::trace {
namespace {

Speaker speaker_of(const std::string& role) {
  if (role == "system" || role == "developer") {
    return Speaker::instructions;
  }
  return role == "assistant" ? Speaker::agent : Speaker::user;
}

bool is_talk(const Json& part) {
  static const std::set<std::string> types{
      "document",   "file",        "image",   "image_url",         "input_audio",
      "input_file", "input_image", "refusal", "redacted_thinking", "thinking"};
  return types.contains(type_of(part));
}

void read_content(const JsonNode& content, Speaker speaker, Conversation& conversation) {
  if (content.value().is_string()) {
    conversation.add_words(speaker, content.value());
    return;
  }
  if (!content.value().is_array()) {
    conversation.add_unknown_part();
    return;
  }
  for (const JsonNode& part : content.items()) {
    if (read_anthropic_block(part, conversation)) {
      continue;
    }
    if (part.value().contains("text")) {
      conversation.add_words(speaker, part.value()["text"]);
    } else if (!is_talk(part.value())) {
      conversation.add_unknown_part();
    }
  }
}

void read_function(const std::string& id, const JsonNode& function, Conversation& conversation) {
  const std::string name = function.at("name").text();
  const Json& fields = function.value();
  conversation.add_call(id, name, fields.value("arguments", fields.value("input", Json())));
}

/// The vendors' objects of the type "message" have calls only in their content.
bool has_other_place_for_calls(const Json& message) {
  return type_of(message) != "message" &&
         std::ranges::any_of(message.items(), [](const auto& field) {
           return field.key() != "content" && field.value().is_structured() &&
                  !field.value().empty();
         });
}

} // namespace

void read_message(const JsonNode& message, Conversation& conversation) {
  const Json& fields = message.value();
  const std::string role = message.at("role").text();
  if (role == "tool" || role == "function") {
    conversation.add_unknown_part(); // It shows that there was a call, even if none is understood.
    conversation.add_answer(message.text_of("tool_call_id"), fields.value("content", Json()),
                            flags_error(fields));
  } else if (const auto content = message.find("content")) {
    read_content(*content, speaker_of(role), conversation);
  }
  for (const JsonNode& call : message.items_of("tool_calls")) {
    const std::optional<JsonNode> custom = call.find("custom");
    read_function(call.text_of("id"), custom ? *custom : call.at("function"), conversation);
  }
  if (const auto call = message.find("function_call")) {
    read_function("", *call, conversation);
  }
  if (has_other_place_for_calls(fields)) {
    conversation.add_unknown_part();
  }
}

} // namespace assay::trace
