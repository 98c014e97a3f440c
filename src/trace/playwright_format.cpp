// Playwright's trace.zip: its `.trace` entries are JSON Lines of events.
#include "support/text.h"
#include "trace/archive.h"
#include "trace/page_text.h"
#include "trace/picture.h"
#include "trace/trace.h"

#include <algorithm>

namespace assay::trace {
namespace {

class PlaywrightReader {
public:
  PlaywrightReader(const std::string& name, const std::string& bytes)
      : name_(name), archive_(name, bytes) {}

  std::vector<Step> read(const std::string& view) {
    std::vector<std::string> entries = archive_.entries();
    std::erase_if(entries, [](const std::string& entry) { return !entry.ends_with(".trace"); });
    if (entries.empty()) {
      throw bad_input("{}: this zip file is not a trace of Playwright's: it has no .trace entry.",
                      name_);
    }
    std::ranges::for_each(entries, [&](const std::string& entry) { read_events(entry); });
    for (const std::string& kind : views()) {
      if (!steps_[kind].empty() && (view == "auto" || view == kind)) {
        return in_order(kind);
      }
    }
    throw bad_input("{} has no {}. Record it with tracing.start({{snapshots: true, screenshots: "
                    "true}}).",
                    name_, view == "auto" ? "steps" : "steps for the view '" + view + "'");
  }

private:
  void read_events(const std::string& entry) {
    const NamedText source{name_ + "/" + printable(entry), archive_.read(entry)};
    frames_.clear();
    for (const std::string_view line : split_lines(source.text)) {
      if (trim(line).empty()) {
        continue;
      }
      const JsonNode event = JsonNode::parse(source, line);
      try {
        read_event(event.value());
      } catch (const std::exception& error) {
        throw event.error(fmt::format("this event cannot be read: {}.", error.what()));
      }
    }
  }

  void read_event(const Json& event) {
    const std::string type = event.at("type");
    if (type == "frame-snapshot") {
      const Json& snapshot = event.at("snapshot");
      if (snapshot.value("isMainFrame", false)) {
        const std::string text = frames_[snapshot.at("frameId")].read(snapshot.at("html"));
        if (!trim(text).empty()) { // Every page begins blank.
          steps_["page"].emplace(snapshot.at("timestamp"), Step{text});
        }
      }
    } else if (type == "screencast-frame") {
      const std::string file = event.value("file", "resources/" + event.value("sha1", ""));
      steps_["screenshots"].emplace(event.at("timestamp"), Step{file});
    } else if (type == "before" && event.value("class", "") != "Test") {
      calls_[event.at("callId")] =
          &steps_["actions"].emplace(event.at("startTime"), action_of(event))->second;
    } else if (type == "after" && calls_.contains(event.at("callId"))) {
      calls_[event.at("callId")]->has_failed = !event.value("error", Json()).is_null();
    }
  }

  static Step action_of(const Json& event) {
    Json arguments = event.value("params", Json::object());
    arguments.erase("timeout");
    return {event.value("method", "") + " " + arguments.value("selector", ""), arguments};
  }

  std::vector<Step> in_order(const std::string& kind) {
    std::vector<Step> steps;
    for (auto& [time, step] : steps_[kind]) {
      if (kind == "screenshots") {
        step.picture = archive_.read(step.state);
        step.state = fmt::format("{}, frame {}", name_, steps.size() + 1);
        check_picture(step.picture, step.state);
      }
      if (kind != "page" || steps.empty() || steps.back().state != step.state) {
        steps.push_back(std::move(step));
      }
    }
    return steps;
  }

  const std::string& name_;
  Archive archive_;
  std::map<std::string, PageText> frames_;
  std::map<std::string, std::multimap<double, Step>> steps_; ///< By view, and by time.
  std::map<std::string, Step*> calls_;
};

} // namespace

std::vector<Step> read_playwright(const std::string& name, const std::string& bytes,
                                  const std::string& view) {
  return PlaywrightReader(name, bytes).read(view);
}

} // namespace assay::trace
