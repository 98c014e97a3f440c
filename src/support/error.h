// The errors that library code throws. Only `main` prints them and turns them into an exit code.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace assay {

enum class ExitCode {
  done = 0,
  gate_failed = 1,
  bad_input = 2,
  refused = 3,
  failed = 4,
  interrupted = 130,
};

/// Its message says what happened, where, and what to do next.
class Error : public std::runtime_error {
public:
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ExitCode code() const { return code_; }

private:
  ExitCode code_;
};

/// The user's command line, configuration or files are wrong.
template <typename... Args>
Error bad_input(fmt::format_string<Args...> format, Args&&... args) {
  return {ExitCode::bad_input, fmt::format(format, std::forward<Args>(args)...)};
}

/// A result could be computed, but could not be trusted.
template <typename... Args>
Error refusal(fmt::format_string<Args...> format, Args&&... args) {
  return {ExitCode::refused, fmt::format(format, std::forward<Args>(args)...)};
}

/// assay or its environment failed.
template <typename... Args>
Error failure(fmt::format_string<Args...> format, Args&&... args) {
  return {ExitCode::failed, fmt::format(format, std::forward<Args>(args)...)};
}

/// A failure for the system call that has just set `errno`: "cannot <action>: <cause>".
Error system_failure(const std::string& action);

} // namespace assay
