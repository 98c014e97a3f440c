#include "support/keyboard.h"

#include "support/interrupt.h"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace assay {
namespace {

/// While it lives, the terminal hands over each key at once and does not echo it.
class SingleKeys {
public:
  SingleKeys() {
    tcgetattr(STDIN_FILENO, &saved_);
    termios raw = saved_;
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  }
  SingleKeys(const SingleKeys&) = delete;
  SingleKeys& operator=(const SingleKeys&) = delete;
  ~SingleKeys() { tcsetattr(STDIN_FILENO, TCSANOW, &saved_); }

private:
  termios saved_{};
};

std::optional<char> read_byte() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  do {
    throw_if_interrupted();
  } while (poll(&input, 1, 100) <= 0);
  char byte = 0;
  return ::read(STDIN_FILENO, &byte, 1) == 1 ? std::optional(byte) : std::nullopt;
}

} // namespace

std::optional<char> read_key() {
  if (isatty(STDIN_FILENO) == 0) {
    const std::optional<std::string> line = read_line();
    return line ? std::optional((*line + "\n").front()) : std::nullopt;
  }
  constexpr char control_d = 4;
  const SingleKeys mode;
  const std::optional<char> key = read_byte();
  return key == control_d ? std::nullopt : key;
}

std::optional<std::string> read_line() {
  std::string line;
  for (std::optional<char> byte = read_byte(); byte != '\n'; byte = read_byte()) {
    if (!byte) {
      return line.empty() ? std::nullopt : std::optional(line);
    }
    line += *byte;
  }
  return line;
}

} // namespace assay
