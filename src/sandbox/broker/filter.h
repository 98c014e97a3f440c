// The seccomp filter that sends system calls to the broker. See seccomp_unotify(2).
#pragma once

#include "sandbox/broker/call.h"
#include "support/descriptor.h"

#include <vector>

namespace assay {

/// On one argument of a call.
struct Condition {
  int argument = 0;
  std::uint32_t mask = 0;
  std::uint32_t value = 0;
  bool is_not_zero = false; ///< In place of the mask and the value.

  static Condition equals(int argument, long value) {
    return {argument, UINT32_MAX, static_cast<std::uint32_t>(value)};
  }
  static Condition has(int argument, std::uint32_t flag) { return {argument, flag, flag}; }
  static Condition lacks(int argument, std::uint32_t flag) { return {argument, flag, 0}; }
  static Condition not_zero(int argument) { return {.argument = argument, .is_not_zero = true}; }

  bool holds(const Call& call) const {
    const std::uint64_t given = call.arguments.at(argument);
    return is_not_zero ? given != 0 : (given & mask) == value;
  }
};

struct Rule {
  const char* call = ""; ///< By name. One that this processor does not have is passed over.
  std::function<Answer(const Call&)> answer;
  std::vector<Condition> when;      ///< Any of these. Always, if there are none.
  int error = 0;                    ///< If there is no `answer`, the kernel gives this at once.
  std::optional<Condition> only_if; ///< Beside each of `when`.
};

using Rules = std::vector<Rule>;

/// Holds this thread, and all that it starts, to the rules. Returns where their calls arrive.
Descriptor install_filter(const Rules& rules);

/// `architecture` is as the kernel reports it with the call.
std::string name_of_call(std::uint32_t architecture, int number);

} // namespace assay
