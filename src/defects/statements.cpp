#include "defects/statements.h"

#include <algorithm>

namespace assay {
namespace {

/// 1 if the token opens this kind of bracket, and -1 if it closes it.
int step_of(const CodeToken& token, std::string_view open, std::string_view close) {
  return token.in_directive ? 0 : (token.text == open ? 1 : 0) - (token.text == close ? 1 : 0);
}

/// The nearest bracket before `from` that is still open there.
std::optional<std::size_t> open_before(Tokens tokens, std::size_t from, std::string_view open,
                                       std::string_view close) {
  for (int depth = 0; from-- > 0;) {
    depth += step_of(tokens[from], open, close);
    if (depth > 0) {
      return from;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> end_of_block(Tokens tokens, std::size_t begin) {
  for (int depth = 0; begin < tokens.size(); ++begin) {
    depth += step_of(tokens[begin], "{", "}");
    if (depth < 0) {
      return begin;
    }
  }
  return std::nullopt;
}

bool ends_statement(std::string_view first, const CodeToken& token, std::string_view next) {
  if (token.in_directive || next == "else" || next == "catch") {
    return false;
  }
  return token.text == ";" || (token.text == ":" && (first == "case" || first == "default")) ||
         (token.text == "}" && next != ";" && first != "do");
}

} // namespace

std::vector<Stretch> blocks_around(const IndexedFile& file, Stretch inner) {
  std::vector<Stretch> blocks;
  for (auto open = open_before(file.tokens, inner.begin, "{", "}"); open;
       open = open_before(file.tokens, *open, "{", "}")) {
    if (const auto end = end_of_block(file.tokens, *open + 1); end && *end >= inner.end) {
      blocks.push_back({*open + 1, *end});
    }
  }
  return blocks;
}

std::vector<Stretch> blocks_in(const IndexedFile& file, Stretch outer) {
  std::vector<Stretch> blocks;
  for (std::size_t at = outer.begin; at < outer.end; ++at) {
    if (step_of(file.tokens[at], "{", "}") > 0) {
      blocks.push_back({at + 1, end_of_block(file.tokens, at + 1).value_or(outer.end)});
      at = blocks.back().end;
    }
  }
  return blocks;
}

std::vector<Stretch> statements_in(const IndexedFile& file, Stretch block) {
  std::vector<Stretch> statements;
  std::size_t begin = block.begin;
  int depth = 0;
  for (std::size_t at = block.begin; at < block.end; ++at) {
    const CodeToken& token = file.tokens[at];
    depth += step_of(token, "{", "}") + step_of(token, "(", ")");
    if (at + 1 == block.end ||
        (depth == 0 && ends_statement(file.tokens[begin].text, token, file.tokens[at + 1].text))) {
      statements.push_back({begin, at + 1});
      begin = at + 1;
    }
  }
  return statements;
}

std::string_view name_before(const IndexedFile& file, Stretch block) {
  std::size_t at = block.begin - 1;
  while (at > 0 && file.tokens[at - 1].is_word()) { // `const`, `override` and the like.
    --at;
  }
  const auto open = at > 0 && file.tokens[at - 1].text == ")"
                        ? open_before(file.tokens, at - 1, "(", ")")
                        : std::nullopt;
  return open && *open > 0 ? file.tokens[*open - 1].text : "";
}

double similarity_of(Tokens one, Tokens other) {
  std::map<std::string_view, std::size_t> counts;
  for (const CodeToken& token : one) {
    ++counts[token.text];
  }
  std::size_t common = 0;
  for (const CodeToken& token : other) {
    if (std::size_t& left = counts[token.text]; left > 0) {
      --left;
      ++common;
    }
  }
  return 2.0 * static_cast<double>(common) /
         static_cast<double>(std::max<std::size_t>(one.size() + other.size(), 1));
}

} // namespace assay
