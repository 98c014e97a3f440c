#include "sandbox/reads.h"

#include "sandbox/policy.h"
#include "support/hash.h"

#include <algorithm>
#include <fmt/format.h>
#include <sys/stat.h>

namespace assay {
namespace {

/// An edit can keep a file's size and time, and a link can be led to another such file. So the time
/// of its last change of status counts too, and its inode. Those of an installed file do not: they
/// are new in each container that is made from one image.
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
  return fmt::format(
      "{} {:o} {} {}", status.st_size, status.st_mode, time(status.st_mtim),
      is_installed(path) ? "" : fmt::format("{} {}", time(status.st_ctim), status.st_ino));
}

} // namespace assay
