#include "trace/agent_log.h"

#include <algorithm>

namespace assay::trace {
namespace {

constexpr std::array history_keys{"messages", "traj", "input"};
constexpr std::array wrapper_keys{"request", "response", "body", "message"};

bool has_text(const Json& value, const char* key, const char* text) {
  return value.contains(key) && value[key] == text;
}

bool holds_entries(const Json& value, const char* key) {
  return value.contains(key) && value[key].is_array() &&
         (value[key].empty() || is_log_entry(value[key][0]));
}

/// Forms that would be read as a run with fewer calls, or other ones, than it had.
void reject_partial_form(const JsonNode& entry) {
  const Json& value = entry.value();
  const std::string type = type_of(value);
  if (type == "message_start" || type.starts_with("content_block_") ||
      type.starts_with("response.") || has_text(value, "object", "chat.completion.chunk")) {
    throw entry.error("this is an event of a stream, which has a call only in pieces.\n"
                      "Record the whole message or response that the stream ends with.");
  }
  if (has_text(value, "object", "list")) {
    throw entry.error("this is one page of a list, which by default has the newest item first.\n"
                      "Ask for order=asc, and give the \"data\" of all pages as one list.");
  }
}

class LogReader {
public:
  void read(const JsonNode& entry) {
    const Json& value = entry.value();
    reject_partial_form(entry);
    if (value.is_array()) {
      read_request(entry, entry);
    } else if (value.contains("role")) {
      read_message(entry, conversation);
    } else if (!read_responses_item(entry, conversation) &&
               !read_anthropic_block(entry, conversation) && !read_envelope(entry) &&
               (type_of(value).empty() || value.contains("call_id"))) {
      // Any other entry that has a type is reasoning, or a log's note about the session.
      throw entry.error("this is no message, tool call, request or response that assay knows.");
    }
  }

  Conversation conversation;

private:
  bool read_envelope(const JsonNode& entry) {
    const Json& value = entry.value();
    if (!value.is_object()) {
      return false;
    }
    if (conversation.is_empty() && entry.find("previous_response_id")) {
      throw entry.error("this goes on from an earlier response, whose calls are not in the file.\n"
                        "Give each request and response of the run, one after another.");
    }
    bool is_known = read_history(entry);
    is_known |= read_reply(entry);
    for (const char* key : wrapper_keys) {
      if (value.contains(key) && is_log_entry(value[key])) {
        read(entry.at(key));
        is_known = true;
      }
    }
    if (type_of(value) == "response_item") { // A line of Codex's log.
      read(entry.at("payload"));
    }
    return is_known;
  }

  bool read_history(const JsonNode& entry) {
    for (const char* key : history_keys) {
      if (holds_entries(entry.value(), key)) {
        read_request(entry, entry.at(key));
        return true;
      }
    }
    const bool has_prompt = entry.value().contains("input") && type_of(entry.value()).empty() &&
                            entry.value()["input"].is_string();
    if (has_prompt) {
      read_request(entry, entry.at("input"));
    }
    return has_prompt;
  }

  /// A request repeats the whole run so far, unless it names what the server has kept of it.
  void read_request(const JsonNode& request, const JsonNode& history) {
    if (request.value().is_object() &&
        (request.find("previous_response_id") || request.find("conversation"))) {
      append(request, history);
      return;
    }
    const Conversation earlier = std::exchange(conversation, {});
    append(request, history);
    if (!conversation.continues(earlier)) {
      throw second_run_at(request);
    }
  }

  void append(const JsonNode& request, const JsonNode& history) {
    read_instructions(request.value());
    if (history.value().is_string()) {
      conversation.add_words(Speaker::user, history.value());
    } else {
      read_each(history);
    }
  }

  bool read_reply(const JsonNode& entry) {
    if (holds_entries(entry.value(), "output")) {
      read_instructions(entry.value());
      read_each(entry.at("output"));
      return true;
    }
    const std::vector<JsonNode> choices = entry.items_of("choices");
    if (choices.size() > 1) {
      throw second_run_at(choices[1]);
    }
    if (!choices.empty()) {
      read(choices[0].at("message"));
    }
    return !choices.empty();
  }

  void read_instructions(const Json& envelope) {
    for (const char* key : {"system", "instructions"}) {
      if (envelope.contains(key)) {
        conversation.add_words(Speaker::instructions, envelope[key]);
      }
    }
  }

  void read_each(const JsonNode& list) {
    std::ranges::for_each(list.items(), [&](const JsonNode& entry) { read(entry); });
  }
};

} // namespace

bool is_log_entry(const Json& value) {
  const auto has = [&](const char* key) { return value.contains(key); };
  constexpr std::array marks{"role", "type", "object", "output", "choices"};
  return !has("state") && !has("screenshot") &&
         (std::ranges::any_of(marks, has) || std::ranges::any_of(history_keys, has) ||
          std::ranges::any_of(
              wrapper_keys, [&](const char* key) { return has(key) && is_log_entry(value[key]); }));
}

Conversation read_agent_log(const std::vector<JsonNode>& entries) {
  LogReader reader;
  std::ranges::for_each(entries, [&](const JsonNode& entry) { reader.read(entry); });
  return std::move(reader.conversation);
}

Error second_run_at(const JsonNode& place) {
  return place.error("a second run begins here. Give each run a file of its own.");
}

} // namespace assay::trace
