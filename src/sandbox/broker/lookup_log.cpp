#include "sandbox/broker/lookup_log.h"

#include "sandbox/broker/script_start.h"
#include "support/files.h"
#include "support/glob.h"
#include "support/placeholder.h"

#include <algorithm>
#include <fcntl.h>
#include <fmt/format.h>
#include <utility>

namespace assay {
namespace {

bool is_about_the_moment(const std::string& path) {
  return is_within(path, "/proc") || is_within(path, "/sys") ||
         (is_within(path, "/dev") && !is_within(path, "/dev/shm"));
}

/// The shim looks into a source only to choose the compiler's flags.
bool is_compiler(pid_t thread) {
  static const std::vector<std::string> names{"cc1*", "clang*", "assay-helper"};
  return any_name_matches(
      names, fs::path(read_link(fmt::format("/proc/{}/exe", thread))).filename().native());
}

std::vector<Use> uses_of_open(int flags) {
  if ((flags & O_PATH) != 0) {
    return {Use::checked};
  }
  if ((flags & O_DIRECTORY) != 0) {
    return {(flags & O_ACCMODE) == O_RDONLY ? Use::listed : Use::checked};
  }
  if ((flags & O_TRUNC) != 0 && (flags & O_EXCL) == 0) {
    return {Use::written};
  }
  return (flags & (O_CREAT | O_ACCMODE)) != 0 ? std::vector{Use::opened, Use::written}
                                              : std::vector{Use::opened};
}

std::vector<Use> uses_of(const PathArgument& argument, const Call& call) {
  switch (argument.effect) {
  case Effect::opens:
    return uses_of_open(call.integer(argument.flags));
  case Effect::executes:
    return {Use::executed};
  case Effect::links:
    return {Use::opened};
  case Effect::creates: // Whether these succeed shows whether it was there.
  case Effect::removes:
    return {Use::checked, Use::written};
  case Effect::writes:
  case Effect::replaces:
    return {Use::written};
  default:
    return {Use::checked};
  }
}

} // namespace

void LookupLog::append(std::string_view record) {
  for (std::size_t size = size_; size <= bytes_.size();) {
    const std::size_t grown = size + record.size();
    if (grown <= bytes_.size()) {
      std::ranges::copy(record, bytes_.begin() + size);
    }
    if (size_.compare_exchange_strong(size, grown)) {
      return;
    }
  }
}

std::optional<std::string> LookupLog::take() {
  for (std::size_t size = size_;;) {
    std::optional<std::string> log;
    if (size <= bytes_.size()) {
      log.emplace(bytes_.data(), size);
    }
    if (size_.compare_exchange_strong(size, 0)) {
      return log;
    }
  }
}

std::optional<std::string> LookupNotes::path_in(const PathArgument& argument,
                                                const Call& call) const {
  auto path = argument.path >= 0 ? call.read_text(call.arguments.at(argument.path)) : std::nullopt;
  if (!path || path->empty()) {
    return std::nullopt;
  }
  if (!path->starts_with('/')) {
    const int folder = argument.folder >= 0 ? call.integer(argument.folder) : AT_FDCWD;
    path = view_.shown(view_.resolve(call.thread, folder, "", true).real) + "/" + *path;
  }
  return is_about_the_moment(*path) ? std::nullopt : path;
}

void LookupNotes::add(Use use, const std::string& path, pid_t thread) {
  if (use == Use::opened && noting_ == Noting::lookups_and_compilers && !is_within(path, "/usr") &&
      is_compiler(thread)) {
    use = Use::compiled;
  }
  const auto [record, is_new] = known_.insert(record_of({use, path}));
  if (!is_new) {
    return;
  }
  log_.append(*record);
  if (use == Use::executed) { // The kernel opens a script's interpreter with no call of its own.
    const auto words =
        interpreter_of(content_path(view_.resolve(thread, AT_FDCWD, path, true).real));
    if (!words.empty() && words[0].starts_with('/')) {
      add(use, words[0], thread);
    }
  }
}

void LookupNotes::note(const FileCall& kind, const Call& call, unsigned command) {
  if (std::exchange(command_, command) != command) {
    known_.clear();
  }
  for (const PathArgument& argument : kind.paths) {
    if (const std::optional<std::string> path = path_in(argument, call)) {
      for (const Use use : uses_of(argument, call)) {
        add(use, *path, call.thread);
      }
    }
  }
}

} // namespace assay
