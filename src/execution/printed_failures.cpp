#include "execution/printed_failures.h"

#include "support/regex.h"
#include "support/secrets.h"
#include "support/text.h"

namespace assay {
namespace {

const Regex& failure_word() {
  static const Regex word = search_for(R"((?i)\bfail(?:s|ed|ures?)?\b|\bnot ok\b)");
  return word;
}

std::vector<std::string_view> lines_of_failures(std::string_view output) {
  static const Regex none =
      search_for(R"((?i)\b(0+|no)\s+(\w+\s+)?fail|fail\w*(\s\w+)?\W{1,9}0+\b(?!\.\d))");
  // The head of a hunk, from `diff` with or without -u.
  static const Regex hunk = search_for(R"((?m)^(@@ -\d|\d+(,\d+)?[acd]\d+(,\d+)?$))");
  const bool has_hunk = hunk.matches(output);
  std::vector<std::string_view> lines;
  if (has_hunk || failure_word().matches(output)) {
    std::ranges::copy_if(split_lines(output), std::back_inserter(lines),
                         [&](std::string_view line) {
                           return (has_hunk && hunk.matches(line)) ||
                                  (failure_word().matches(line) && !none.matches(line));
                         });
  }
  return lines;
}

} // namespace

FailureTalk failure_talk_in(std::string_view output) {
  FailureTalk talk{lines_of_failures(output).size()};
  for (const std::string& word : search_for(R"((?i)fail\w{0,4}|not ok)").find_all(output)) {
    talk.words += contains(talk.words, word) ? "" : word + " ";
  }
  return talk;
}

std::vector<FailureLine> failure_lines_in(std::string_view output) {
  static const Regex form = search_for(R"((?i)\W{0,2}\b(?:fail(?:s|ed|ures?)?|not ok)\b\W{0,2})");
  std::vector<FailureLine> lines;
  for (const std::string_view line : lines_of_failures(output)) {
    if (std::optional<std::string> found = form.find(line)) {
      lines.push_back({line, std::move(*found)});
    }
  }
  return lines;
}

std::string quote_line(std::string_view line, const OwnPaths& paths) {
  constexpr std::size_t longest = 100;
  return in_brief(mask_secrets(with_own_paths(std::string(trim(line)), paths)), longest);
}

std::optional<PrintedFailure> printed_failure(std::string_view output, const FailureTalk& usual) {
  const std::vector<std::string_view> lines = lines_of_failures(output);
  if (lines.size() <= usual.lines) {
    return std::nullopt;
  }
  for (const std::string_view line : lines) {
    if (const std::string word = failure_word().find(line).value_or("");
        !contains(usual.words, word)) {
      return PrintedFailure{std::string(line), word};
    }
  }
  return PrintedFailure{std::string(lines.back())};
}

} // namespace assay
