// One run, as the steps that it went through. docs/trace-inputs.md describes the formats.
#pragma once

#include "support/files.h"
#include "support/json_node.h"

namespace assay::trace {

constexpr std::size_t most_steps = 100'000;
constexpr std::size_t most_megabytes = 256;

struct Step {
  Json state;     ///< A name, a page's text or any other value. For a picture, what to call it.
  Json arguments; ///< Of a call. They count only if it is an effect.
  bool has_failed = false;
  std::string picture;          ///< PNG or JPEG.
  bool hides_arguments = false; ///< It is a call, and its arguments were not recorded.
};

enum class Speaker { instructions, user, tool, agent };

struct Utterance {
  Speaker speaker = Speaker::user;
  std::string text;
};

struct Trace {
  std::string file;
  std::vector<Step> steps;
  std::vector<Utterance> talk; ///< Of a conversation, in order.
};

/// What a Playwright trace is read as: "page", "screenshots" or "actions"; or "auto", for the first
/// of these that it has.
const std::vector<std::string>& views();

/// The format is told by the content. `name` is for messages, and screenshots are in `folder`.
Trace read_trace(const std::string& name, const std::string& bytes, const fs::path& folder,
                 const std::string& view);
/// `name` is relative to `directory`.
Trace read_trace_file(const std::string& name, const fs::path& directory, const std::string& view);

// The readers of the formats that have only steps.
std::vector<Step> read_otlp(const std::vector<JsonNode>& requests);
std::vector<Step> read_playwright(const std::string& name, const std::string& bytes,
                                  const std::string& view);

} // namespace assay::trace
