#include "sandbox/reads.h"

#include "sandbox/policy.h"
#include "support/hash.h"

#include <algorithm>
#include <fmt/format.h>
#include <sys/stat.h>

namespace assay {
namespace {

/// An edit can keep a file's size and time, so the time of its last change of status counts too.
/// That of an installed file does not: it is new in each container that is made from one image.
bool is_installed(const std::string& path) {
  return std::ranges::any_of(std::array{"/usr", "/lib", "/lib64", "/bin", "/sbin", "/etc"},
                             [&](const char* folder) { return is_within(path, folder); });
}

std::string names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return hash_of_parts(names);
}

} // namespace

std::optional<std::string> read_for(Use use, const std::string& path) {
  if (use == Use::written) {
    return std::nullopt;
  }
  return path + (use == Use::checked ? "/." : use == Use::listed ? "/" : "");
}

std::string path_of_read(const std::string& read) {
  return read.substr(0, read.size() - (read.ends_with("/.") ? 2 : read.ends_with('/') ? 1 : 0));
}

std::string state_of_read(const std::string& read) {
  const std::string path = path_of_read(read);
  struct stat status = {};
  if (::stat(path.empty() ? "/" : path.c_str(), &status) != 0) {
    return "";
  }
  if (!S_ISREG(status.st_mode)) {
    return read.ends_with('/') ? names_in(read) : "there";
  }
  const auto time = [](const timespec& at) { return fmt::format("{}.{}", at.tv_sec, at.tv_nsec); };
  return fmt::format("{} {:o} {} {}", status.st_size, status.st_mode, time(status.st_mtim),
                     is_installed(path) ? "" : time(status.st_ctim));
}

} // namespace assay
