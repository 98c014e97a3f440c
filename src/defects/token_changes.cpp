#include "defects/token_changes.h"

#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

void add_line(Side& side, std::string_view line, bool is_changed, bool follows_change) {
  const auto size = static_cast<std::uint32_t>(side.text.size());
  if (is_changed && !follows_change) {
    side.runs.push_back({size, size});
  }
  side.text += line;
  if (is_changed) {
    side.runs.back().end = static_cast<std::uint32_t>(side.text.size());
  }
}

void narrow(TokenChange& change, Tokens before, Tokens after) {
  Stretch& old_code = change.before;
  Stretch& new_code = change.after;
  const auto both_have_tokens = [&] {
    return change.before.begin < change.before.end && change.after.begin < change.after.end;
  };
  for (; both_have_tokens() && before[old_code.begin] == after[new_code.begin]; ++new_code.begin) {
    ++old_code.begin;
  }
  for (; both_have_tokens() && before[old_code.end - 1] == after[new_code.end - 1];
       --new_code.end) {
    --old_code.end;
  }
}

} // namespace

Stretch stretch_of(const IndexedFile& file, Span span) {
  const auto count = [&](std::uint32_t offset) { return file.tokens_in({0, offset}).size(); };
  return {count(span.begin), count(span.end)};
}

Side side_of(const PatchHunk& hunk, char sign) {
  Side side;
  bool follows_change = false;
  for (const PatchLine& line : hunk.lines) {
    add_line(side, line.sign == ' ' || line.sign == sign ? line.text + "\n" : "", line.sign != ' ',
             follows_change);
    follows_change = line.sign != ' ';
  }
  return side;
}

std::pair<Side, Side> sides_of_file(const FilePatch& patch, const std::string& text) {
  const LineIndex index(text);
  const char* line_end = contains(text, "\r\n") ? "\r\n" : "\n";
  std::pair<Side, Side> sides;
  std::uint32_t next = 1;
  bool follows_change = false;
  const auto take_up_to = [&](std::uint32_t line) {
    const std::size_t begin = index.start_of(next);
    next = std::max(next, line);
    return text.substr(begin, index.start_of(next) - begin);
  };
  const auto add = [&](const std::string& before, const std::string& after, bool is_changed) {
    add_line(sides.first, before, is_changed, follows_change);
    add_line(sides.second, after, is_changed, follows_change);
    follows_change = is_changed;
  };
  for (const PatchHunk& hunk : patch.hunks) {
    const std::string between = take_up_to(hunk.new_start);
    add(between, between, false);
    for (const PatchLine& line : hunk.lines) {
      const std::string now = line.sign == '-' ? "" : take_up_to(next + 1);
      const std::string earlier = line.sign == '-' ? line.text + line_end : "";
      add(line.sign == ' ' ? now : earlier, now, line.sign != ' ');
    }
  }
  const std::string rest = text.substr(index.start_of(next));
  add(rest, rest, false);
  return sides;
}

TokenChanges::TokenChanges(const Side& old_side, const Side& new_side)
    : before("", old_side.text, {}), after("", new_side.text, {}) {
  // Runs become one change if no token lies between them, or if the lines between them read
  // differently on the two sides, as when the patch takes them out of a comment.
  for (std::size_t i = 0; i < old_side.runs.size(); ++i) {
    const TokenChange next{stretch_of(before, old_side.runs[i]),
                           stretch_of(after, new_side.runs[i]), old_side.runs[i], new_side.runs[i]};
    const std::size_t gap = all.empty() ? 0 : next.after.begin - all.back().after.end;
    if (!all.empty() && (gap == 0 || gap != next.before.begin - all.back().before.end)) {
      all.back().before.end = next.before.end;
      all.back().after.end = next.after.end;
      all.back().lines_before.end = next.lines_before.end;
      all.back().lines_after.end = next.lines_after.end;
    } else {
      all.push_back(next);
    }
  }
  for (TokenChange& change : all) {
    narrow(change, before.tokens, after.tokens);
  }
  std::erase_if(all, [](const TokenChange& change) {
    return change.before.size() + change.after.size() == 0;
  });
}

Span with_gaps(const IndexedFile& file, Stretch stretch) {
  return {stretch.begin > 0 ? file.tokens[stretch.begin - 1].span.end : 0,
          stretch.end < file.tokens.size() ? file.tokens[stretch.end].span.begin
                                           : static_cast<std::uint32_t>(file.text.size())};
}

} // namespace assay
