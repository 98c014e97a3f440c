// Chat-completions messages. The steps are the tool calls: what is said around them varies freely.
#include "support/text.h"
#include "trace/trace.h"

#include <algorithm>
#include <cctype>

namespace assay::trace {
namespace {

std::string text_in(const Json& content) {
  if (!content.is_array()) {
    return content.is_string() ? content.get<std::string>() : content.dump();
  }
  std::string text;
  for (const Json& part : content) {
    text += part.contains("text") ? text_in(part["text"]) : "";
  }
  return text;
}

bool flags_error(const Json& object) {
  if (!object.is_object()) {
    return false;
  }
  const Json error = object.value("error", Json());
  return (!error.empty() && error != false && error != Json("") && error != 0) ||
         object.value("is_error", Json()) == true || object.value("isError", Json()) == true ||
         object.value("status", Json()) == "error";
}

/// The format has no field for it, so this goes by what tools commonly answer.
bool reports_failure(const Json& answer) {
  const std::string content = text_in(answer.value("content", Json()));
  const std::string start = to_lower(trim(content).substr(0, 6));
  return flags_error(answer) || flags_error(try_parse_json(content).value_or(Json())) ||
         (start.starts_with("error") && std::isalnum(static_cast<unsigned char>(start[5])) == 0);
}

class ChatReader {
public:
  void read(const JsonNode& message) {
    const std::string role = message.at("role").text();
    if (role == "tool" || role == "function") {
      settle(message);
    }
    for (const JsonNode& call : message.items_of("tool_calls")) {
      const std::optional<JsonNode> custom = call.find("custom");
      add(call.text_of("id"), custom ? *custom : call.at("function"));
    }
    if (const auto call = message.find("function_call")) {
      add("", *call);
    }
    for (const Json& part : message.value().value("content", Json())) {
      if (part.contains("type") && part["type"] == "tool_use") {
        throw message.error("this message has a tool_use block. assay reads tool calls in the "
                            "chat-completions form, under \"tool_calls\".");
      }
    }
  }

  std::vector<Step> steps;

private:
  void add(const std::string& id, const JsonNode& function) {
    waiting_[id].push_back(steps.size());
    const Json& call = function.value();
    steps.push_back(
        {function.at("name").text(), call.value("arguments", call.value("input", Json()))});
    steps.back().hides_arguments = steps.back().arguments.is_null();
  }

  /// Ids come again in real logs, so an answer is for the oldest call that still waits for one.
  void settle(const JsonNode& answer) {
    std::vector<std::size_t>& calls = waiting_[answer.text_of("tool_call_id")];
    if (!calls.empty()) {
      steps[calls.front()].has_failed = reports_failure(answer.value());
      calls.erase(calls.begin());
    }
  }

  std::map<std::string, std::vector<std::size_t>> waiting_;
};

} // namespace

std::vector<Step> read_chat(const std::vector<JsonNode>& messages) {
  ChatReader reader;
  std::ranges::for_each(messages, [&](const JsonNode& message) { reader.read(message); });
  return std::move(reader.steps);
}

} // namespace assay::trace
