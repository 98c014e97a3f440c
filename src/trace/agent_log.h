// Finds an agent's messages in what holds them: lists, requests, responses and the lines of logs.
#pragma once

#include "trace/conversation.h"

namespace assay::trace {

/// Whether a file that begins with this value is an agent's.
bool is_log_entry(const Json& value);

/// The entries must be of one run.
Conversation read_agent_log(const std::vector<JsonNode>& entries);

/// For the place in a file where another run begins.
Error second_run_at(const JsonNode& place);

} // namespace assay::trace
