// Gathers the calls and the words of an agent's run, whichever vendor's form they come in.
#pragma once

#include "trace/trace.h"

#include <map>

namespace assay::trace {

class Conversation {
public:
  /// `arguments` is null if they were not recorded.
  Step& add_call(const std::string& id, const std::string& name, const Json& arguments);
  /// False if no call has had that id.
  bool add_answer(const std::string& id, const Json& content, bool is_flagged_as_error);
  void add_words(Speaker speaker, const Json& content);
  /// Notes something that assay does not read, and that may be a call.
  void add_unknown_part() { has_unknown_part_ = true; }

  /// An agent that only talks has really taken no step.
  bool is_only_talk() const { return !has_unknown_part_ && !trace_.talk.empty(); }
  /// Whether the agent does and says here all that it did in `earlier`, before anything else.
  bool continues(const Conversation& earlier) const;
  bool is_empty() const { return trace_.steps.empty() && trace_.talk.empty(); }
  Trace take_trace() { return std::move(trace_); }

private:
  Trace trace_;
  std::map<std::string, std::vector<std::size_t>> waiting_; ///< The unanswered calls, by id.
  bool has_unknown_part_ = false;
};

/// Empty if the value is no object, or its "type" is no text.
std::string type_of(const Json& value);
/// Whether an object has one of the fields by which tools commonly report a failure.
bool flags_error(const Json& object);
/// For an answer whose call is not before it in the file.
Error answer_without_call(const JsonNode& answer);

// The readers of each vendor's form. The last two give false for what is not theirs.
void read_message(const JsonNode& message, Conversation& conversation);
bool read_anthropic_block(const JsonNode& block, Conversation& conversation);
bool read_responses_item(const JsonNode& item, Conversation& conversation);

} // namespace assay::trace
