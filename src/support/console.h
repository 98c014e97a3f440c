// What assay says on stderr while it works, and the colours that it may use.
#pragma once

#include "support/own_paths.h"

#include <mutex>
#include <string>
#include <string_view>

namespace assay {

/// Colours text, or leaves it alone.
class Style {
public:
  Style() = default;
  explicit Style(bool coloured) : coloured_(coloured) {}
  /// Coloured if the descriptor is a terminal and `NO_COLOR` is not set.
  static Style for_descriptor(int descriptor);

  std::string bold(std::string_view text) const { return paint("1", text); }
  std::string dim(std::string_view text) const { return paint("2", text); }
  std::string red(std::string_view text) const { return paint("31", text); }
  std::string green(std::string_view text) const { return paint("32", text); }
  std::string yellow(std::string_view text) const { return paint("33", text); }

private:
  std::string paint(std::string_view code, std::string_view text) const;
  bool coloured_ = false;
};

/// Safe to use from several threads.
class Console {
public:
  explicit Console(int descriptor);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { show_status(""); }

  void note(std::string_view message);
  void warn(std::string_view message);
  void error(std::string_view message);

  /// From now on these apply to all that is printed here.
  void add_own_paths(OwnPaths paths);
  std::string with_own_paths(std::string text) const;

  /// Whether a line can be redrawn in place.
  bool is_interactive() const { return interactive_; }
  /// Replaces the line at the bottom of a terminal. Does nothing elsewhere.
  void show_status(std::string_view line);

private:
  void print(const std::string& line);
  std::string erase_status() const;

  int descriptor_;
  bool interactive_;
  Style style_;
  std::string status_;
  OwnPaths own_paths_;
  mutable std::mutex mutex_;
};

} // namespace assay
