// The content blocks of Anthropic's messages that are calls and their results.
#include "trace/conversation.h"

namespace assay::trace {

bool read_anthropic_block(const JsonNode& block, Conversation& conversation) {
  const Json& fields = block.value();
  const std::string type = type_of(fields);
  // Each kind of tool puts its own prefix on these, as in "mcp_tool_use".
  if (type.ends_with("tool_use")) {
    conversation.add_call(block.at("id").text(), block.at("name").text(),
                          fields.value("input", Json()));
    return true;
  }
  if (!type.ends_with("tool_result")) {
    return false;
  }
  const Json content = fields.value("content", Json());
  // A server's tool has no "is_error": its content is then a "web_search_tool_result_error" or
  // such.
  const bool has_failed = block.flag_of("is_error") || type_of(content).ends_with("_error");
  if (!conversation.add_answer(block.at("tool_use_id").text(), content, has_failed)) {
    throw answer_without_call(block);
  }
  return true;
}

} // namespace assay::trace
