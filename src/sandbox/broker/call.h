// A system call that waits for the broker, and what the broker can answer.
#pragma once

#include "support/descriptor.h"

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace assay {

using CallArguments = std::array<std::uint64_t, 6>;

struct Call {
  pid_t thread = 0;
  std::uint32_t architecture = 0; ///< As in <linux/audit.h>.
  int number = 0;
  CallArguments arguments{};

  /// The caller's, which is 4 in a program that was built with `-m32`.
  std::size_t pointer_size() const;
  int integer(int index) const { return static_cast<int>(arguments.at(index)); }

  // The caller's memory. After a failure, `errno` says why.
  std::optional<std::string> read(std::uint64_t address, std::size_t size) const;
  std::optional<std::string> read_text(std::uint64_t address) const;
  std::optional<std::uint64_t> read_pointer(std::uint64_t address) const;
  bool write(std::uint64_t address, std::string_view bytes) const;

  std::string bytes_of_pointer(std::uint64_t address) const;
};

/// Puts bytes into the caller's memory for the time of the call, and returns their address.
using Push = std::function<std::uint64_t(std::string_view bytes)>;
using Edit = std::function<void(CallArguments& arguments, const Push& push)>;

/// By default, the kernel goes on with the call as it is.
struct Answer {
  std::optional<long> result; ///< The call is not made, and returns this. An error is negative.
  Edit edit;                  ///< Or it is made with other arguments.
  std::function<void()> then; ///< After it has succeeded.
  bool may_block = false;     ///< Outside the sandbox too, a signal can interrupt it.
  pid_t waits_for = 0;        ///< It goes on once the broker no longer traces this thread.
  std::shared_ptr<Descriptor> file; ///< The call is not made, and returns a descriptor for this.

  static Answer error(int number) { return {.result = -number}; }
  /// Passes on the result of a call that the broker has just made in the caller's place.
  static Answer of_own_call(long result);
};

/// With the zero at its end.
inline std::string_view c_string(const std::string& text) {
  return {text.c_str(), text.size() + 1};
}

} // namespace assay
