// Tells the formats apart, and reads assay's own.
#include "support/text.h"
#include "support/user_files.h"
#include "trace/agent_log.h"
#include "trace/picture.h"
#include "trace/trace.h"

#include <algorithm>

namespace assay::trace {
namespace {

/// A trace that nothing was understood of would pass each model that requires nothing.
std::vector<Step> require_steps(std::vector<Step> steps, const std::string& name) {
  if (steps.empty()) {
    throw bad_input(
        "{} has no step that assay understands, so it shows nothing of a run.\n"
        "The steps of a conversation are its tool calls, in OpenAI's or Anthropic's form. "
        "Those of GenAI spans are the ones of \"execute_tool\".",
        name);
  }
  return steps;
}

class OwnReader {
public:
  OwnReader(const std::string& name, const fs::path& folder) : name_(name), folder_(folder) {}

  Step read(const JsonNode& line) {
    Step step;
    const std::optional<JsonNode> state =
        line.value().is_object() ? line.find("state") : std::nullopt;
    if (state) {
      step.state = state->value();
    } else if (line.value().contains("screenshot")) {
      read_picture(line, step);
    } else {
      throw line.error("this is no step of a trace: it has neither \"state\" nor \"screenshot\".\n"
                       "assay also reads OpenAI's and Anthropic's conversations, OTLP JSON and "
                       "Playwright's trace.zip.");
    }
    step.arguments = line.value().value("arguments", line.value().value("args", Json()));
    step.has_failed = line.flag_of("failed");
    return step;
  }

private:
  void read_picture(const JsonNode& line, Step& step) {
    constexpr std::size_t most_in_all = 4 * most_megabytes;
    const JsonNode named = line.at("screenshot");
    const std::string file = named.text();
    try {
      step.picture = read_named_bytes((folder_ / file).lexically_normal(), most_megabytes);
      check_picture(step.picture, file);
    } catch (const Error& error) {
      throw named.error(error.what());
    }
    bytes_ += step.picture.size();
    if (bytes_ > most_in_all << 20) {
      throw named.error(fmt::format("the screenshots are larger than {} MB in all.", most_in_all));
    }
    step.state = line.text_of("label", (fs::path(name_).parent_path() / file).lexically_normal());
  }

  const std::string& name_;
  const fs::path& folder_;
  std::size_t bytes_ = 0;
};

Trace read_conversation(const std::vector<JsonNode>& entries, const std::string& name) {
  Conversation conversation = read_agent_log(entries);
  const bool is_only_talk = conversation.is_only_talk();
  Trace trace = conversation.take_trace();
  trace.file = name;
  if (!is_only_talk) {
    trace.steps = require_steps(std::move(trace.steps), name);
  }
  return trace;
}

Trace read_text(const NamedText& source, const fs::path& folder) {
  std::vector<JsonNode> documents = JsonNode::parse_all(source);
  if (documents.empty()) {
    throw source.error(0, "the trace is empty.");
  }
  if (documents[0].value().contains("resourceSpans")) {
    return {source.name, require_steps(read_otlp(documents), source.name)};
  }
  if (documents[0].value().is_array()) {
    if (documents.size() > 1) {
      throw second_run_at(documents[1]);
    }
    documents = documents[0].items();
  }
  if (!documents.empty() && is_log_entry(documents[0].value())) {
    return read_conversation(documents, source.name);
  }
  std::vector<Step> steps;
  OwnReader reader(source.name, folder);
  std::ranges::transform(documents, std::back_inserter(steps),
                         [&](const JsonNode& line) { return reader.read(line); });
  return {source.name, require_steps(std::move(steps), source.name)};
}

} // namespace

const std::vector<std::string>& views() {
  static const std::vector<std::string> names{"auto", "page", "screenshots", "actions"};
  return names;
}

Trace read_trace(const std::string& name, const std::string& bytes, const fs::path& folder,
                 const std::string& view) {
  Trace trace = bytes.starts_with("PK")
                    ? Trace{name, require_steps(read_playwright(name, bytes, view), name)}
                    : read_text({name, decode_text(bytes)}, folder);
  if (trace.steps.size() > most_steps) {
    throw bad_input("{} has {}, and the limit is {}.", name, count_of(trace.steps.size(), "step"),
                    with_commas(most_steps));
  }
  return trace;
}

Trace read_trace_file(const std::string& name, const fs::path& directory, const std::string& view) {
  const fs::path file = name == "-" ? fs::path(name) : (directory / name).lexically_normal();
  return read_trace(name, read_named_bytes(file, most_megabytes),
                    name == "-" ? directory : file.parent_path(), view);
}

} // namespace assay::trace
