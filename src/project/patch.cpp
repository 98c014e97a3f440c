#include "project/patch.h"

#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <array>

namespace assay {
namespace {

using Lines = std::vector<std::string_view>;

/// git writes an unusual name as a C string.
std::string unquoted(std::string_view quoted) {
  constexpr std::string_view letters = "abfnrtv";
  constexpr std::string_view controls = "\a\b\f\n\r\t\v";
  std::string name;
  for (std::size_t i = 1; i + 1 < quoted.size() && quoted[i] != '"'; ++i) {
    if (quoted[i] != '\\') {
      name += quoted[i];
    } else if (const char next = quoted[++i]; next >= '0' && next <= '3' && i + 2 < quoted.size()) {
      name += static_cast<char>(((next - '0') * 64) + ((quoted[i + 1] - '0') * 8) +
                                (quoted[i + 2] - '0'));
      i += 2;
    } else {
      const std::size_t known = letters.find(next);
      name += known == std::string_view::npos ? next : controls[known];
    }
  }
  return name;
}

/// From a line that begins with `--- ` or `+++ `. A time stamp may follow a tab.
std::string path_in(std::string_view line) {
  line.remove_prefix(4);
  return line.starts_with('"') ? unquoted(line)
                               : std::string(trim(line.substr(0, line.find('\t'))));
}

struct LineRange {
  long long start = -1;
  long long count = -1;
};

/// "-12,3", or "+12" for one line.
LineRange range_in(std::string_view word) {
  const Lines parts = split(word.substr(std::min<std::size_t>(1, word.size())), ',');
  return {parts.empty() ? -1 : parse_integer(parts[0]).value_or(-1),
          parts.size() > 1 ? parse_integer(parts[1]).value_or(-1) : 1};
}

class PatchParser {
public:
  PatchParser(const std::string& name, std::string_view text)
      : name_(name), lines_(split_lines(text)) {}

  Patch parse() {
    for (; at_ < lines_.size(); ++at_) {
      const std::string_view line = lines_[at_];
      if (line.starts_with("--- ") && at_ + 1 < lines_.size() &&
          lines_[at_ + 1].starts_with("+++ ")) {
        const std::string path = path_in(lines_[++at_]);
        const bool is_deleted = path == "/dev/null";
        const std::string old_path = path_in(line);
        patch_.files.push_back({is_deleted ? old_path : path,
                                is_deleted,
                                {},
                                old_path == "/dev/null" ? path : old_path});
      } else if (line.starts_with("@@@")) {
        throw complaint("this is the combined diff of a merge");
      } else if (line.starts_with("@@ -") && !patch_.files.empty()) {
        patch_.files.back().hunks.push_back(parse_hunk());
      } else if (patch_.files.empty() && patch_.subject.empty()) {
        note_subject(line);
      }
    }
    const auto is_from_git = [](std::string_view line) { return line.starts_with("diff --git"); };
    const auto has_text = [](std::string_view line) { return !trim(line).empty(); };
    if (patch_.files.empty() && std::ranges::any_of(lines_, has_text) &&
        std::ranges::none_of(lines_, is_from_git)) {
      at_ = 0;
      throw complaint("no line begins with '--- ' and '+++ '");
    }
    return std::move(patch_);
  }

private:
  Error complaint(std::string_view cause) const {
    return bad_input("{}:{}: {}.\nThe file must be a unified diff, as 'git diff' writes it.", name_,
                     std::min(at_ + 1, lines_.size()), cause);
  }

  void note_subject(std::string_view line) {
    if (!line.starts_with("Subject:") && !line.starts_with("Description:")) {
      return;
    }
    line = trim(line.substr(line.find(':') + 1));
    patch_.subject = trim(line.starts_with("[PATCH") ? line.substr(line.find(']') + 1) : line);
    const bool is_mail =
        lines_[0].starts_with("From "); // In Debian's header, the body is indented.
    for (; is_mail && at_ + 1 < lines_.size() && lines_[at_ + 1].starts_with(' '); ++at_) {
      patch_.subject += lines_[at_ + 1]; // A mail's header is folded.
    }
  }

  PatchHunk parse_hunk() {
    const Lines words = split(lines_[at_], ' ');
    LineRange before = range_in(words[1]);
    LineRange after = words.size() > 2 ? range_in(words[2]) : LineRange();
    if (std::min({before.start, before.count, after.start, after.count}) < 0) {
      throw complaint("this hunk's line numbers cannot be read");
    }
    PatchHunk hunk{static_cast<std::uint32_t>(after.start + (after.count == 0 ? 1 : 0))};
    while (before.count > 0 || after.count > 0) {
      if (++at_ == lines_.size()) {
        throw complaint("the patch ends in the middle of a hunk");
      }
      // Editors and mail programs take the space off a blank line of context.
      const std::string_view line = lines_[at_].empty() ? " " : lines_[at_];
      if (line[0] == '\\') {
        continue;
      }
      before.count -= line[0] == '+' ? 0 : 1;
      after.count -= line[0] == '-' ? 0 : 1;
      if (!contains(" +-", line.substr(0, 1)) || before.count < 0 || after.count < 0) {
        throw complaint("this hunk does not have the lines that its '@@' announces");
      }
      hunk.lines.push_back({line[0], std::string(line.substr(1))});
    }
    return hunk;
  }

  const std::string& name_;
  Lines lines_;
  std::size_t at_ = 0;
  Patch patch_;
};

std::string stripped(const std::string& written, const std::filesystem::path& project) {
  const std::string path = std::filesystem::path(written).lexically_normal();
  const std::string without_first = path.substr(path.find('/') + 1);
  const bool has_prefix = path.starts_with("a/") || path.starts_with("b/");
  for (const std::string& whole :
       has_prefix ? std::array{without_first, path} : std::array{path, without_first}) {
    for (std::size_t start = 0; start != std::string::npos; start = whole.find('/', start + 1)) {
      const std::string rest = whole.substr(start == 0 ? 0 : start + 1);
      const std::string folders =
          std::filesystem::path("/" + whole.substr(0, start)).lexically_normal();
      std::error_code ignored;
      if ((start == 0 || project.native().ends_with(folders)) && !rest.starts_with('/') &&
          std::filesystem::is_regular_file(project / rest, ignored)) {
        return rest;
      }
    }
  }
  return has_prefix ? without_first : path;
}

} // namespace

Patch parse_patch(const std::string& name, std::string_view text) {
  return PatchParser(name, text).parse();
}

void strip_paths(Patch& patch, const std::filesystem::path& project) {
  for (FilePatch& file : patch.files) {
    file.path = stripped(file.path, project);
  }
}

Patch reversed(Patch patch) {
  for (FilePatch& file : patch.files) {
    for (PatchHunk& hunk : file.hunks) {
      for (PatchLine& line : hunk.lines) {
        if (line.sign != ' ') {
          line.sign = line.sign == '+' ? '-' : '+';
        }
      }
    }
  }
  return patch;
}

} // namespace assay
