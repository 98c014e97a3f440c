#include "defects/entry_edits.h"

#include "support/mapped.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

/// Some edits of one file, and the code around them that identifies the place.
struct Passage {
  const IndexedFile* file;
  std::vector<Edit> edits;
  Span span;
  std::string function;
};

Span extent_of(const std::vector<Edit>& edits) {
  return {edits.front().offset, edits.back().span().end};
}

/// Grows a stretch of tokens by whole lines, within a scope.
class Window {
public:
  Window(const IndexedFile& file, Span scope, Span edited)
      : file_(file), all_(file.tokens_in(scope)) {
    const Tokens inside = file.tokens_in(edited);
    begin_ = std::max(inside.begin(), all_.begin());
    end_ = std::max(std::min(inside.end(), all_.end()), begin_);
    if (begin_ == end_) {
      grow();
    }
    finish_lines();
  }

  Tokens tokens() const { return {begin_, end_}; }

  /// Downwards and upwards in turn. False if it has all of the scope.
  bool grow() {
    if (tokens().size() == all_.size()) {
      return false;
    }
    if (end_ != all_.end() && (begin_ == all_.begin() || turn_++ % 2 == 0)) {
      ++end_;
    } else {
      --begin_;
    }
    finish_lines();
    return true;
  }

private:
  void finish_lines() {
    const auto share_a_line = [&](Tokens::iterator second) {
      return second != all_.begin() && second != all_.end() &&
             file_.lines.line_of(second[-1].span.end) == file_.lines.line_of(second->span.begin);
    };
    for (; share_a_line(begin_); --begin_) {
    }
    for (; share_a_line(end_); ++end_) {
    }
  }

  const IndexedFile& file_;
  Tokens all_;
  Tokens::iterator begin_;
  Tokens::iterator end_;
  int turn_ = 0;
};

/// False if the function, or the file if that is null, holds too little to tell the place.
bool identify_in(const FunctionSpan* function, Passage& passage) {
  const IndexedFile& file = *passage.file;
  const Span edited = extent_of(passage.edits);
  passage.function = function != nullptr ? function->name : "";
  Window window(file, function != nullptr ? function->span : file.scopes_named("")[0], edited);
  while (file.find(window.tokens(), passage.function).size() > 1 && window.grow()) {
  }
  const Span found = window.tokens().empty() ? edited : span_of(window.tokens());
  passage.span = {std::min(found.begin, edited.begin), std::max(found.end, edited.end)};
  return file.find(window.tokens(), passage.function).size() <= 1;
}

void identify(Passage& passage) {
  if (!identify_in(function_around(passage.file->functions, extent_of(passage.edits)), passage)) {
    identify_in(nullptr, passage);
  }
}

/// From its first token to its last.
std::string code_in(const std::string& text) {
  const std::vector<CodeToken> tokens = tokens_of(text);
  const Span span = tokens.empty() ? Span() : span_of(tokens);
  return valid_utf8(replace_all(text.substr(span.begin, span.end - span.begin), "\r\n", "\n"));
}

DefectEdit written(const Passage& passage) {
  const std::string original = passage.file->text_in(passage.span);
  return {passage.file->name, passage.function, code_in(original),
          code_in(apply_edits(passage.edits, passage.file->name, original, passage.span.begin))};
}

} // namespace

std::vector<DefectEdit> entry_edits_for(std::vector<Edit> edits, CodeIndex& code) {
  std::ranges::sort(edits, {}, [](const Edit& edit) { return std::tie(edit.file, edit.offset); });
  std::vector<Passage> passages;
  for (const Edit& edit : edits) {
    Passage next{code.file(edit.file), {edit}};
    identify(next);
    while (!passages.empty() && passages.back().file == next.file &&
           passages.back().span.end > next.span.begin) {
      next.edits.insert(next.edits.begin(), passages.back().edits.begin(),
                        passages.back().edits.end());
      passages.pop_back();
      identify(next);
    }
    passages.push_back(std::move(next));
  }
  return mapped(passages, written);
}

} // namespace assay
