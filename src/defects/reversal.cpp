#include "defects/reversal.h"

#include "defects/alignment.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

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

class Reverser {
public:
  Reverser(const FilePatch& fix, CodeIndex& code, const std::vector<std::string>& files)
      : fix_(fix), code_(code), files_(files), own_(code.file(fix.path)) {}

  Reversal reverse() {
    for (const PatchHunk& hunk : fix_.hunks) {
      reverse(hunk);
    }
    return std::move(result_);
  }

private:
  void reverse(const PatchHunk& hunk) {
    Side old_side = side_of(hunk, '-');
    Side new_side = side_of(hunk, '+');
    complete(old_side, new_side, hunk, own_);
    const TokenChanges changes(old_side, new_side);
    for (const TokenChange& change : changes.all) {
      if (std::optional<Edit> edit = undo(changes, change)) {
        result_.edits.push_back(std::move(*edit));
      } else if (!only_declares(changes, change)) {
        result_.obstacles.push_back(obstacle_at(changes.after, change.after));
      }
    }
  }

  std::optional<Edit> undo(const TokenChanges& changes, const TokenChange& change) {
    if (const auto place = find(changes.after, change.after)) {
      const Span span = with_gaps(*place->file, {place->at, place->at + change.after.size()});
      return Edit{place->file->name, span.begin, place->file->text_in(span),
                  changes.before.text_in(with_gaps(changes.before, change.before))};
    }
    for (const std::string& name : own_ != nullptr ? std::vector{fix_.path} : files_) {
      const IndexedFile& file = *code_.file(name);
      if (auto edit = undo_in_edited_code(changes, change, file, file.scopes_named("")[0])) {
        return edit;
      }
    }
    return std::nullopt;
  }

  /// It adds whole declarations or directives at the left margin, which can stay without harm.
  static bool only_declares(const TokenChanges& changes, const TokenChange& change) {
    const Tokens added = change.after.in(changes.after);
    return change.before.size() == 0 && changes.after.lines.column_of(added[0].span.begin) == 1 &&
           (added.back().in_directive || added.back().text == "}" || added.back().text == ";");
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
