#include "rewrite/conditionals.h"

#include "support/line_index.h"
#include "support/text.h"

#include <algorithm>
#include <clang/Lex/Lexer.h>

namespace assay {
namespace {

class ChainReader {
public:
  explicit ChainReader(std::string_view text)
      : text_(text), lines_(text_),
        lexer_({}, language(), text_.data(), text_.data(), text_.data() + text_.size()) {}

  std::vector<Chain> read() {
    for (advance(); token_.isNot(clang::tok::eof);) {
      if (token_.is(clang::tok::hash) && token_.isAtStartOfLine()) {
        read_directive();
        continue;
      }
      parentheses_ = std::max(0, parentheses_ + (token_.is(clang::tok::l_paren) ? 1 : 0) -
                                     (token_.is(clang::tok::r_paren) ? 1 : 0));
      std::ranges::for_each(open_, [](OpenChain& one) { one.chain.back().has_code = true; });
      advance();
    }
    return std::move(found_);
  }

private:
  struct OpenChain {
    Chain chain;
    std::set<std::string_view> words; ///< Of its conditions.
    bool is_doubtful = true;
    int parentheses = 0;
  };

  static const clang::LangOptions& language() {
    static const clang::LangOptions options = [] {
      clang::LangOptions modern;
      modern.CPlusPlus = modern.CPlusPlus11 = modern.CPlusPlus14 = modern.LineComment =
          modern.RawStringLiterals = 1;
      return modern;
    }();
    return options;
  }

  void advance() {
    end_of_last_ = end_;
    lexer_.LexFromRawLexer(token_);
    end_ = static_cast<std::uint32_t>(lexer_.getBufferLocation() - text_.data());
  }
  std::uint32_t begin() const { return end_ - token_.getLength(); }

  void read_directive() {
    const std::uint32_t hash = begin();
    advance();
    const std::uint32_t start = begin();
    std::vector<std::string_view> words;
    for (; token_.isNot(clang::tok::eof) && !token_.isAtStartOfLine(); advance()) {
      words.push_back(std::string_view(text_).substr(begin(), token_.getLength()));
    }
    const std::string_view name = words.empty() ? "" : words[0];
    if (name.starts_with("if")) {
      open_.push_back({.is_doubtful = parentheses_ == 0, .parentheses = parentheses_});
    } else if (!open_.empty() && (name.starts_with("el") || name == "endif")) {
      Branch& last = open_.back().chain.back();
      last.text.end = hash;
      last.lines.end = lines_.line_of(hash);
    } else {
      note_definition(words);
      return;
    }
    if (name == "endif") {
      close_chain();
      return;
    }
    parentheses_ = open_.back().parentheses;
    open_.back().words.insert(words.begin() + 1, words.end());
    open_.back().chain.push_back({{start, end_of_last_},
                                  {end_of_last_},
                                  {lines_.line_of(end_of_last_) + 1},
                                  name == "else"});
  }

  /// A guard must go on working when the file is included again.
  void note_definition(const std::vector<std::string_view>& words) {
    const bool defines = words.size() > 1 && (words[0] == "define" || words[0] == "undef");
    for (OpenChain& one : open_) {
      if (defines && one.words.contains(words[1])) {
        one.is_doubtful = false;
      }
    }
  }

  void close_chain() {
    OpenChain& closed = open_.back();
    for (const char* plain : {"defined", "(", ")", "!", "0", "1", "__cplusplus"}) {
      closed.words.erase(plain);
    }
    if (closed.is_doubtful && !closed.words.empty()) {
      found_.push_back(std::move(closed.chain));
    }
    open_.pop_back();
  }

  const std::string text_; ///< The lexer needs the zero at its end.
  LineIndex lines_;
  clang::Lexer lexer_;
  clang::Token token_{};
  std::uint32_t end_ = 0;
  std::uint32_t end_of_last_ = 0;
  int parentheses_ = 0;
  std::vector<OpenChain> open_;
  std::vector<Chain> found_;
};

/// `# 12 "name" 1`: the next line is that file's line 12. The flag 1 says that it is entered.
struct LineMarker {
  std::uint32_t line = 0;
  std::string_view name;
  bool enters = false;
};

std::optional<LineMarker> marker_in(std::string_view line) {
  const std::size_t open = line.starts_with("# ") ? line.find(" \"") : std::string_view::npos;
  const auto number = open != std::string_view::npos && open > 2
                          ? parse_integer(line.substr(2, open - 2))
                          : std::nullopt;
  if (!number) {
    return std::nullopt;
  }
  const std::size_t close = line.rfind('"');
  return LineMarker{static_cast<std::uint32_t>(*number), line.substr(open + 2, close - open - 2),
                    line.substr(close + 1).starts_with(" 1")};
}

} // namespace

std::vector<Chain> doubtful_chains(std::string_view text) {
  const bool renumbers = contains(text, "#line") || contains(text, "# line");
  return renumbers || !contains(text, "endif") ? std::vector<Chain>() : ChainReader(text).read();
}

std::map<fs::path, std::set<std::uint32_t>> active_lines(std::string_view preprocessed,
                                                         const fs::path& directory) {
  struct Seen {
    std::set<std::uint32_t> lines;
    int entries = 0;
  };
  std::map<std::string_view, Seen> by_name;
  Seen* file = nullptr;
  std::uint32_t number = 0;
  for (const std::string_view line : split_lines(preprocessed)) {
    if (const std::optional<LineMarker> marker = marker_in(line)) {
      file = marker->name.starts_with("/usr/") ? nullptr : &by_name[marker->name];
      number = marker->line;
      if (file != nullptr && marker->enters) {
        ++file->entries;
      }
      continue;
    }
    if (file != nullptr && !trim(line).empty()) {
      file->lines.insert(number);
    }
    ++number;
  }
  std::map<fs::path, std::set<std::uint32_t>> files;
  std::map<fs::path, int> entries;
  for (auto& [name, seen] : by_name) {
    std::error_code ignored;
    const fs::path path = fs::canonical(directory / name, ignored);
    entries[path] += std::max(seen.entries, 1);
    files[path].merge(seen.lines);
  }
  std::erase_if(files, [&](const auto& one) { return entries[one.first] > 1; });
  return files;
}

std::optional<std::size_t> taken_branch(const Chain& chain, const std::set<std::uint32_t>& active) {
  auto taken = std::ranges::find_if(chain, [&](const Branch& branch) {
    const auto line = active.lower_bound(branch.lines.begin);
    return line != active.end() && *line < branch.lines.end;
  });
  if (taken == chain.end() && std::ranges::none_of(chain, &Branch::has_code)) {
    return std::nullopt;
  }
  if (taken == chain.end() && chain.back().is_else) { // Then it was one without any code.
    taken = std::ranges::find(chain, false, &Branch::has_code);
    if (taken == chain.end()) {
      return std::nullopt;
    }
  }
  return static_cast<std::size_t>(taken - chain.begin());
}

void force_branch(const Chain& chain, std::size_t taken, std::string& text) {
  for (std::size_t position = 0; position < chain.size(); ++position) {
    const Span directive = chain[position].directive;
    const std::string forced =
        std::string(position == 0 ? "if " : "elif ") + (position == taken ? "1" : "0");
    if (!chain[position].is_else && directive.end - directive.begin >= forced.size()) {
      std::replace_if(
          text.begin() + directive.begin, text.begin() + directive.end,
          [](char letter) { return letter != '\n'; }, ' ');
      text.replace(directive.begin, forced.size(), forced);
    }
  }
}

} // namespace assay
