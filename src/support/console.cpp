#include "support/console.h"

#include "support/files.h"
#include "support/secrets.h"
#include "support/text.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

namespace assay {
namespace {

bool is_capable_terminal(int descriptor) {
  const char* terminal = std::getenv("TERM");
  return isatty(descriptor) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::size_t width_of(int descriptor) {
  winsize size{};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

} // namespace

Style Style::for_descriptor(int descriptor) {
  const char* no_colour = std::getenv("NO_COLOR");
  return Style(is_capable_terminal(descriptor) && (no_colour == nullptr || *no_colour == '\0'));
}

std::string Style::paint(std::string_view code, std::string_view text) const {
  return coloured_ ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

Console::Console(int descriptor)
    : descriptor_(descriptor), interactive_(is_capable_terminal(descriptor)),
      style_(Style::for_descriptor(descriptor)) {}

void Console::note(std::string_view message) {
  print(printable(message));
}

void Console::warn(std::string_view message) {
  print(style_.yellow("warning: ") + printable(hide_secrets(message)));
}

void Console::error(std::string_view message) {
  print(style_.red("assay: ") + printable(hide_secrets(trim(message))));
}

// By blanks, not by an escape sequence, so that NO_COLOR output holds none at all.
std::string Console::erase_status() const {
  return status_.empty() ? "" : "\r" + std::string(status_.size(), ' ') + "\r";
}

void Console::add_own_paths(OwnPaths paths) {
  const std::scoped_lock lock(mutex_);
  own_paths_.merge(paths);
}

std::string Console::with_own_paths(std::string text) const {
  const std::scoped_lock lock(mutex_);
  return assay::with_own_paths(std::move(text), own_paths_);
}

void Console::print(const std::string& line) {
  const std::string shown = with_own_paths(line);
  const std::scoped_lock lock(mutex_);
  write_all(descriptor_, erase_status() + shown + "\n" + status_);
}

void Console::show_status(std::string_view line) {
  if (!interactive_) {
    return;
  }
  const std::scoped_lock lock(mutex_);
  const std::string erased = erase_status();
  status_ = line.substr(0, width_of(descriptor_) - 1);
  write_all(descriptor_, erased + status_);
}

} // namespace assay
