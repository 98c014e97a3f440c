#include "support/regex.h"

#include "support/error.h"
#include "support/text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>

namespace assay {
namespace {

std::string message_of(int error) {
  std::array<PCRE2_UCHAR, 200> message{};
  pcre2_get_error_message(error, message.data(), message.size());
  return reinterpret_cast<const char*>(message.data());
}

} // namespace

Regex::Regex(const std::string& pattern, Span span, bool is_bytes) : pattern_(pattern) {
  // Not for a whole match: with broken UTF-8 allowed, PCRE2 would anchor at any valid stretch.
  const std::uint32_t characters = PCRE2_UTF | (span == Span::part ? PCRE2_MATCH_INVALID_UTF : 0);
  const std::uint32_t options =
      (span == Span::whole ? PCRE2_ANCHORED | PCRE2_ENDANCHORED : PCRE2_MULTILINE) |
      (is_bytes ? 0 : characters);
  int error = 0;
  PCRE2_SIZE offset = 0;
  pcre2_code* code = pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.c_str()), pattern.size(),
                                   options, &error, &offset, nullptr);
  if (code == nullptr) {
    throw bad_input("'{}' is not a regular expression: {} at byte {}.", printable(pattern),
                    message_of(error), offset);
  }
  code_.reset(code, pcre2_code_free);
  if (is_bytes) { // These go over the output of every test.
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
  }
}

std::optional<std::pair<Regex::Ends, Regex::Ends>> Regex::search(std::string_view text,
                                                                 std::size_t from) const {
  const auto* code = static_cast<const pcre2_code*>(code_.get());
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
      pcre2_match_data_create_from_pattern(code, nullptr), pcre2_match_data_free);
  const auto match_with = [&](std::uint32_t options) {
    return pcre2_match(code, reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : &text.front()),
                       text.size(), from, options, match.get(), nullptr);
  };
  int groups = match_with(0);
  groups = groups == PCRE2_ERROR_JIT_STACKLIMIT ? match_with(PCRE2_NO_JIT) : groups;
  const bool is_broken_text = groups <= PCRE2_ERROR_UTF8_ERR1 && groups >= PCRE2_ERROR_UTF8_ERR21;
  if (groups == PCRE2_ERROR_NOMATCH || is_broken_text) {
    return std::nullopt;
  }
  if (groups < 0) {
    throw bad_input("the regular expression '{}' gave no answer: {}. Make it simpler.",
                    printable(pattern_), message_of(groups));
  }
  const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(match.get());
  const Ends whole(ends[0], ends[1]);
  return std::pair(whole, groups > 1 && ends[2] != PCRE2_UNSET ? Ends(ends[2], ends[3]) : whole);
}

std::optional<std::string> Regex::find(std::string_view text) const {
  const auto match = search(text, 0);
  if (!match) {
    return std::nullopt;
  }
  const auto [begin, end] = match->second;
  return std::string(text.substr(begin, end - begin));
}

std::vector<std::string> Regex::find_all(std::string_view text) const {
  std::vector<std::string> found;
  for (auto match = search(text, 0); match && match->first.second > match->first.first;
       match = search(text, match->first.second)) {
    const auto [begin, end] = match->second;
    found.emplace_back(text.substr(begin, end - begin));
  }
  return found;
}

std::string Regex::replace(std::string_view text,
                           const std::function<std::string(const std::string&)>& stand_in) const {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t from = 0; from < text.size();) {
    const auto match = search(text, from);
    if (!match) {
      break;
    }
    const auto [begin, end] = match->first;
    if (end > begin) {
      result.append(text.substr(copied, begin - copied))
          .append(stand_in(std::string(text.substr(begin, end - begin))));
      copied = end;
    }
    from = std::max(end, begin + 1);
  }
  return result.append(text.substr(copied));
}

} // namespace assay
