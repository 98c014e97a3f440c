// What the tests of the trace formats share.
#pragma once

#include "support/text.h"
#include "trace/normaliser.h"

namespace assay::trace {

/// Each with its arguments, unless it has failed.
inline std::vector<std::string> steps_in(const std::string& text) {
  const Settings settings{.effects = {"*"}};
  std::vector<std::string> steps;
  for (const Step& step : read_trace("run", text, "", "auto").steps) {
    steps.push_back(Normaliser(settings).text_of(step));
  }
  return steps;
}

inline std::string error_of(const std::function<void()>& read) {
  try {
    read();
  } catch (const Error& error) {
    return error.code() == ExitCode::bad_input ? error.what() : "another kind of error";
  }
  return "no error";
}

/// Gives each value of the trace each other type in turn, and reads the result.
inline std::vector<std::string> errors_without_position(const std::string& text) {
  const Json whole = Json::parse(text);
  const Json leaves = whole.flatten();
  std::vector<std::string> errors;
  for (const auto& leaf : leaves.items()) {
    for (Json::json_pointer place(leaf.key()); !place.empty(); place.pop_back()) {
      for (const Json& other : Json::parse(R"([null, 1.5, "", [], [[]], {}, {"a": 1}])")) {
        Json changed = whole;
        changed[place] = other;
        const std::string error = error_of([&] { steps_in(changed.dump()); });
        if (error != "no error" && !error.starts_with("run:1:") &&
            !contains(error, "no step that")) {
          errors.push_back(error);
        }
      }
    }
  }
  return errors;
}

} // namespace assay::trace
