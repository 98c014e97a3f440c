#include "scenario/model/constraint_tokens.h"

#include "scenario/model/words.h"
#include "support/text.h"

namespace assay::scenario {
namespace {

class Tokenizer {
public:
  Tokenizer(const NamedText& source, std::string_view text, std::size_t offset)
      : source_(source), text_(text), offset_(offset),
        is_escaped_(text.data() != source.text.data() + offset) {}

  std::vector<Token> run() {
    std::vector<Token> tokens;
    do {
      skip_blanks();
      const std::size_t start = at_;
      Token token{.offset = offset_};
      read(token);
      token.spelling = text_.substr(start, at_ - start);
      tokens.push_back(std::move(token));
    } while (tokens.back().kind != Token::Kind::end);
    return tokens;
  }

private:
  bool next_is(std::string_view letters) const {
    return at_ < text_.size() && contains(letters, text_.substr(at_, 1));
  }

  /// A `\u` escape counts as one byte, so a column after one that is not ASCII can be a little off.
  char take() {
    const bool is_escape =
        is_escaped_ && offset_ + 1 < source_.text.size() && source_.text[offset_] == '\\';
    const std::size_t escape_size = is_escape && source_.text[offset_ + 1] == 'u' ? 6 : 2;
    offset_ += is_escape ? escape_size : 1;
    return text_[at_++];
  }

  std::size_t blank_here() const { return size_of_blank(text_.substr(at_)); }

  void skip_blanks() {
    for (bool is_comment = false; at_ < text_.size();) {
      is_comment = next_is("#") || (is_comment && !next_is("\n"));
      const std::size_t end = at_ + (is_comment ? 1 : blank_here());
      if (at_ == end) {
        return;
      }
      while (at_ < end) {
        take();
      }
    }
  }

  void read(Token& token) {
    if (at_ == text_.size()) {
      return;
    }
    if (next_is("[\"")) {
      token.kind = next_is("[") ? Token::Kind::name : Token::Kind::string;
      read_until(take() == '[' ? ']' : '"', token);
    } else if (next_is("(){},;=<>")) {
      token.kind = Token::Kind::sign;
      token.text = take();
      if ((token.text == "<" && next_is("=>")) || (token.text == ">" && next_is("="))) {
        token.text += take();
      }
    } else {
      while (at_ < text_.size() && blank_here() == 0 && !next_is("#[\"(){},;=<>")) {
        token.text += take();
      }
      token.kind = number_in(token.text) ? Token::Kind::number : Token::Kind::word;
      token.text = token.kind == Token::Kind::word ? to_lower(token.text) : token.text;
    }
  }

  void read_until(char closing, Token& token) {
    while (at_ < text_.size() && !next_is("\n")) {
      const char letter = take();
      if (letter == closing) {
        return;
      }
      token.text += letter == '\\' && next_is("\\\"]") ? take() : letter;
    }
    throw source_.error(token.offset, fmt::format("the closing {} is missing.", closing));
  }

  const NamedText& source_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t offset_;
  bool is_escaped_;
};

} // namespace

std::vector<Token> split_constraints(const NamedText& source, std::string_view text,
                                     std::size_t offset) {
  return Tokenizer(source, text, offset).run();
}

} // namespace assay::scenario
