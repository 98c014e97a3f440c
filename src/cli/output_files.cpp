#include "cli/output_files.h"

#include "project/project.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/output_file.h"
#include "support/text.h"

#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

namespace assay {
namespace {

/// It holds the hash of what assay wrote, and so stays with the file when `.assay` is deleted.
constexpr const char* mark_attribute = "user.assay";

/// How an output that only programs read shows itself, even in a new checkout. Markdown and the
/// like have no place here, since people add to those.
struct Signature {
  std::string_view start;
  std::vector<std::string_view> parts; ///< One of them is somewhere in it.
};

bool has_signature(std::string_view content) {
  static const std::vector<Signature> signatures{
      {"{\n  \"schema\": 1,\n",
       {R"("left_out": )", R"("still_failing": )", R"("without_witness": )", R"("population": )",
        R"("fidelity": )", R"("unique_kills": )", R"("reach": )", R"("any_order": )"}},
      {"{\n  \"$schema\": \"https://docs.oasis-open.org/sarif/", {R"("name": "assay")"}},
      {"{\n  \"schemaVersion\": ", {R"("name": "assay")"}},
      {"<?xml ", {R"(<testsuites name="assay")"}},
      {"<!doctype html>\n",
       {R"(<meta name="generator" content="assay" />)", "<title>assay</title>"}}};
  return std::ranges::any_of(signatures, [&](const Signature& one) {
    return content.starts_with(one.start) &&
           std::ranges::any_of(one.parts,
                               [&](std::string_view part) { return contains(content, part); });
  });
}

std::string mark_of(const fs::path& file) {
  std::string mark(64, '\0');
  mark.resize(std::max(0L, ::getxattr(file.c_str(), mark_attribute, mark.data(), mark.size())));
  return mark;
}

bool is_standard_output(const fs::path& file) {
  return file.empty() || file == "-";
}

} // namespace

void check_writable(const fs::path& file) {
  std::error_code ignored;
  if (is_standard_output(file)) {
    return;
  }
  if (fs::is_directory(file, ignored)) {
    throw bad_input("cannot write {}: it is a folder. Name a file.", file.string());
  }
  // A file is replaced by a draft beside it.
  const fs::path folder = fs::weakly_canonical(fs::absolute(file), ignored).parent_path() / ".";
  if ((fs::exists(file, ignored) && ::access(file.c_str(), W_OK) != 0) ||
      (!is_stream(file) && ::access(folder.c_str(), W_OK) != 0)) {
    throw bad_input("{}. Name a file in a folder that exists and that you may write in.",
                    system_failure("write " + file.string()).what());
  }
}

/// It holds the mark, on a file system that has no such attributes.
fs::path Outputs::record_of(const fs::path& file) const {
  return Project{project_}.state_folder() / "outputs" /
         hash_of(fs::weakly_canonical(fs::absolute(file)).native());
}

bool Outputs::is_own(const fs::path& file) const {
  constexpr std::uintmax_t largest_output = 2ULL << 30;
  std::error_code is_missing;
  const std::uintmax_t size = fs::file_size(file, is_missing);
  if (is_missing || size == 0 || is_stream(file)) {
    return true;
  }
  const std::string content = size <= largest_output ? try_read_file(file).value_or("") : "";
  const std::string hash = hash_of(content);
  return has_signature(content) || mark_of(file) == hash || try_read_file(record_of(file)) == hash;
}

void Outputs::check(const fs::path& file) const {
  check_writable(file);
  if (!is_standard_output(file) && !is_own(file)) {
    throw bad_input("{} holds something that assay did not write, and stays as it is.\n"
                    "Name another file, or remove this one first.",
                    file.string());
  }
}

void Outputs::write(const fs::path& file, std::string_view content) const {
  std::error_code ignored;
  if (is_stream(file) || fs::file_size(file, ignored) != content.size() ||
      try_read_file(file) != content) {
    check(file);
  }
  write_output(file, content);
  const std::string hash = hash_of(content);
  if (!is_stream(file) && !has_signature(content) &&
      ::setxattr(file.c_str(), mark_attribute, hash.data(), hash.size(), 0) != 0 &&
      ::access(project_.c_str(), W_OK) == 0) {
    Project{project_}.make_state_folder();
    write_file(record_of(file), hash);
  }
}

} // namespace assay
