// Who decides whether two states of a trace are the same, when their similarity cannot: a command
// of the user's, or a model behind an OpenAI-compatible endpoint.
#pragma once

#include "support/console.h"
#include "support/json_node.h"
#include "trace/classifier.h"

namespace assay {

/// Asks the user's command, through a shell in `folder`. Empty if there is no command.
trace::Judge judge_by(const std::string& command, const fs::path& folder, Console& console);

struct ModelEndpoint {
  std::string url;
  std::string model;
  std::string key_variable; ///< Empty for no key.
};

trace::Answer ask_model(const ModelEndpoint& endpoint, const JsonNode& question,
                        const fs::path& folder);

} // namespace assay
