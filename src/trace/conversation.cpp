#include "trace/conversation.h"

#include "support/text.h"

#include <algorithm>
#include <cctype>

namespace assay::trace {
namespace {

std::string text_in(const Json& content) {
  if (!content.is_array()) {
    return content.is_string() ? content.get<std::string>() : content.dump();
  }
  std::vector<std::string> texts;
  for (const Json& part : content) {
    if (part.contains("text")) {
      texts.push_back(text_in(part["text"]));
    }
  }
  return join(texts, "\n");
}

/// Most formats have no field for it, so this goes by what tools commonly answer.
bool reports_failure(const std::string& answer) {
  const std::string opening = to_lower(trim(answer).substr(0, 6));
  return flags_error(try_parse_json(answer).value_or(Json())) ||
         (opening.starts_with("error") &&
          std::isalnum(static_cast<unsigned char>(opening[5])) == 0);
}

/// A request may repeat a reply in other blocks than it came in, so the replies are joined.
std::string replies_in(const Trace& trace) {
  std::string replies;
  for (const Utterance& words : trace.talk) {
    replies += words.speaker == Speaker::agent ? words.text : "";
  }
  std::erase_if(replies, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return replies;
}

} // namespace

Step& Conversation::add_call(const std::string& id, const std::string& name,
                             const Json& arguments) {
  waiting_[id].push_back(trace_.steps.size());
  trace_.steps.push_back(
      {.state = name, .arguments = arguments, .hides_arguments = arguments.is_null()});
  return trace_.steps.back();
}

bool Conversation::add_answer(const std::string& id, const Json& content,
                              bool is_flagged_as_error) {
  const auto found = waiting_.find(id);
  if (found == waiting_.end()) {
    return false;
  }
  trace_.talk.push_back({Speaker::tool, text_in(content)});
  // Ids come again in real logs, so an answer is for the oldest call that still waits for one.
  if (std::vector<std::size_t>& calls = found->second; !calls.empty()) {
    trace_.steps[calls.front()].has_failed |=
        is_flagged_as_error || reports_failure(trace_.talk.back().text);
    calls.erase(calls.begin());
  }
  return true;
}

void Conversation::add_words(Speaker speaker, const Json& content) {
  if (!content.is_null()) {
    trace_.talk.push_back({speaker, text_in(content)});
  }
}

bool Conversation::continues(const Conversation& earlier) const {
  const auto is_same = [](const Step& one, const Step& other) {
    return one.state == other.state && one.arguments == other.arguments;
  };
  const std::vector<Step>& before = earlier.trace_.steps;
  return std::ranges::mismatch(before, trace_.steps, is_same).in1 == before.end() &&
         replies_in(trace_).starts_with(replies_in(earlier.trace_));
}

std::string type_of(const Json& value) {
  return value.contains("type") && value["type"].is_string() ? value["type"].get<std::string>()
                                                             : "";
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

Error answer_without_call(const JsonNode& answer) {
  return answer.error("this answers a call that does not come before it.\n"
                      "Give the whole run, with its oldest part first.");
}

} // namespace assay::trace
