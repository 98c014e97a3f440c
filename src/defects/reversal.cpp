#include "defects/reversal.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

/// The code on one side of a hunk, and the bytes of it that each run of changed lines covers.
struct Side {
  std::string text;
  std::vector<Span> runs;
};

Side side_of(const PatchHunk& hunk, char sign) {
  Side side;
  bool in_run = false;
  for (const PatchLine& line : hunk.lines) {
    const auto size = static_cast<std::uint32_t>(side.text.size());
    if (line.sign != ' ' && !in_run) {
      side.runs.push_back({size, size});
    }
    in_run = line.sign != ' ';
    if (line.sign == ' ' || line.sign == sign) {
      side.text += line.text + "\n";
    }
    if (in_run) {
      side.runs.back().end = static_cast<std::uint32_t>(side.text.size());
    }
  }
  return side;
}

void surround(Side& side, const std::string& head, const std::string& tail) {
  side.text = head + side.text + tail;
  for (Span& run : side.runs) {
    run.begin += static_cast<std::uint32_t>(head.size());
    run.end += static_cast<std::uint32_t>(head.size());
  }
}

/// A hunk can begin in the middle of a comment, and show too little to be told from another place.
/// If the file still holds it word for word, the file gives the rest.
void complete(Side& before, Side& after, const PatchHunk& hunk, const IndexedFile* file) {
  const std::string text = file != nullptr ? replace_all(file->text, "\r\n", "\n") : "";
  std::size_t at = LineIndex(text).start_of(std::max(hunk.new_start, 1U));
  if (text.compare(at, after.text.size(), after.text) != 0) {
    at =
        text.find(after.text) == text.rfind(after.text) ? text.find(after.text) : std::string::npos;
  }
  const bool is_found = file != nullptr && at != std::string::npos;
  const bool begins_in_comment = after.text.find("*/") < after.text.find("/*");
  const std::string head =
      is_found ? text.substr(0, at) : std::string(begins_in_comment ? "/*" : "");
  const std::string tail = is_found ? text.substr(at + after.text.size()) : "";
  surround(before, head, tail);
  surround(after, head, tail);
}

/// Positions among the tokens of a side.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct Change {
  Stretch before;
  Stretch after;
};

Stretch stretch_of(const IndexedFile& side, Span run) {
  const auto count = [&](std::uint32_t offset) { return side.tokens_in({0, offset}).size(); };
  return {count(run.begin), count(run.end)};
}

void narrow(Change& change, Tokens before, Tokens after) {
  auto& [old_code, new_code] = change;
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

/// Runs become one change if no token lies between them, or if the lines between them read
/// differently on the two sides, as when the fix takes them out of a comment.
std::vector<Change> changes_between(const IndexedFile& before, const std::vector<Span>& before_runs,
                                    const IndexedFile& after, const std::vector<Span>& after_runs) {
  std::vector<Change> changes;
  for (std::size_t i = 0; i < before_runs.size(); ++i) {
    const Change next{stretch_of(before, before_runs[i]), stretch_of(after, after_runs[i])};
    const std::size_t gap = changes.empty() ? 0 : next.after.begin - changes.back().after.end;
    if (!changes.empty() && (gap == 0 || gap != next.before.begin - changes.back().before.end)) {
      changes.back().before.end = next.before.end;
      changes.back().after.end = next.after.end;
    } else {
      changes.push_back(next);
    }
  }
  for (Change& change : changes) {
    narrow(change, before.tokens, after.tokens);
  }
  std::erase_if(changes, [](const Change& change) {
    return change.before.begin == change.before.end && change.after.begin == change.after.end;
  });
  return changes;
}

/// How many tokens around the fixed code agree, if it stands at `at` in `code`. Where the fix only
/// removed code, both neighbours must be there.
std::optional<std::size_t> agreement(Tokens after, Stretch fixed, Tokens code, std::size_t at) {
  const std::size_t length = fixed.end - fixed.begin;
  if (at + length > code.size() ||
      !std::ranges::equal(after.subspan(fixed.begin, length), code.subspan(at, length))) {
    return std::nullopt;
  }
  std::size_t left = 0;
  while (left < std::min(fixed.begin, at) && after[fixed.begin - left - 1] == code[at - left - 1]) {
    ++left;
  }
  const Tokens rest = after.subspan(fixed.end);
  const auto right = static_cast<std::size_t>(
      std::ranges::mismatch(rest, code.subspan(at + length)).in1 - rest.begin());
  const bool lacks_neighbour = (left == 0 && fixed.begin > 0) || (right == 0 && !rest.empty());
  return lacks_neighbour && length < 8 ? std::nullopt : std::optional(left + length + right);
}

struct Place {
  const IndexedFile* file = nullptr;
  std::size_t at = 0;
};

/// The one place whose surroundings agree best. It must also agree better than any other place in
/// the fixed file did, so that a look-alike is not taken for the fix.
std::optional<Place> locate(Tokens after, Stretch fixed,
                            const std::vector<const IndexedFile*>& files) {
  constexpr std::size_t convincing = 10;
  std::size_t best = std::min(convincing, after.size()) - (after.empty() ? 0 : 1);
  for (std::size_t at = 0; at <= after.size(); ++at) {
    best =
        at == fixed.begin ? best : std::max(best, agreement(after, fixed, after, at).value_or(0));
  }
  std::optional<Place> place;
  for (const IndexedFile* file : files) {
    for (std::size_t at = 0; at <= file->tokens.size(); ++at) {
      if (const std::size_t score = agreement(after, fixed, file->tokens, at).value_or(0);
          score >= best) {
        place = score > best ? std::optional(Place{file, at}) : std::nullopt;
        best = score;
      }
    }
  }
  return place;
}

/// From the token before to the token after, so that line breaks around directives carry over.
Span with_gaps(const IndexedFile& file, Stretch stretch) {
  return {stretch.begin > 0 ? file.tokens[stretch.begin - 1].span.end : 0,
          stretch.end < file.tokens.size() ? file.tokens[stretch.end].span.begin
                                           : static_cast<std::uint32_t>(file.text.size())};
}

class Reverser {
public:
  Reverser(const FilePatch& fix, CodeIndex& code, const std::vector<std::string>& files)
      : fix_(fix), code_(code), files_(files), own_(code.file(fix.path)) {}

  Reversal reverse() {
    for (const PatchHunk& hunk : fix_.hunks) {
      if (result_.obstacle.empty()) {
        reverse(hunk);
      }
    }
    return std::move(result_);
  }

private:
  void reverse(const PatchHunk& hunk) {
    Side old_side = side_of(hunk, '-');
    Side new_side = side_of(hunk, '+');
    complete(old_side, new_side, hunk, own_);
    const IndexedFile before("", old_side.text, {});
    const IndexedFile after("", new_side.text, {});
    for (const Change& change : changes_between(before, old_side.runs, after, new_side.runs)) {
      const auto place = find(after, change.after);
      if (!place) {
        result_.obstacle = obstacle_at(after, change.after);
        return;
      }
      const Span span =
          with_gaps(*place->file, {place->at, place->at + change.after.end - change.after.begin});
      result_.edits.push_back({place->file->name, span.begin, place->file->text_in(span),
                               before.text_in(with_gaps(before, change.before))});
    }
  }

  std::optional<Place> find(const IndexedFile& after, Stretch fixed) {
    if (const auto place = own_ != nullptr ? locate(after.tokens, fixed, {own_}) : std::nullopt) {
      return place;
    }
    std::vector<const IndexedFile*> others;
    for (const std::string& name : files_) {
      // Code that is like it elsewhere is another place, unless the file itself is gone or the
      // fix is too long to be there by chance.
      if (own_ == nullptr || fixed.end - fixed.begin >= 12) {
        others.push_back(code_.file(name));
      }
    }
    return locate(after.tokens, fixed, others);
  }

  std::string obstacle_at(const IndexedFile& after, Stretch fixed) const {
    const Span span = with_gaps(after, fixed);
    const std::size_t begin = after.lines.start_of(after.lines.line_of(
        fixed.begin < fixed.end ? after.tokens[fixed.begin].span.begin : span.begin));
    const std::string lines = after.text.substr(begin, after.text.find('\n', span.end) - begin);
    return fmt::format("{} does not hold the code as the fix left it: `{}`", fix_.path,
                       in_brief(lines, 120));
  }

  const FilePatch& fix_;
  CodeIndex& code_;
  const std::vector<std::string>& files_;
  const IndexedFile* own_;
  Reversal result_;
};

} // namespace

Reversal reverse_fix(const FilePatch& fix, CodeIndex& code, const std::vector<std::string>& files) {
  return Reverser(fix, code, files).reverse();
}

} // namespace assay
