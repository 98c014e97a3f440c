#include "defects/code_index.h"

#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

/// Without spaces, parameters or a leading `::`.
std::string plain_name(const std::string& function) {
  std::string name = replace_all(function, " ", "");
  const std::size_t call_operator = name.find("operator()");
  name =
      name.substr(0, name.find('(', call_operator == std::string::npos ? 0 : call_operator + 10));
  return name.starts_with("::") ? name.substr(2) : name;
}

/// How many tokens at the start of `code` spell `wanted`; 0 if they do not. Formatters turn `> >`
/// into `>>`, so those are the same.
std::size_t length_of_match(Tokens code, Tokens wanted) {
  const auto is_split = [](Tokens two, const CodeToken& one) {
    return one.text == ">>" && two.size() > 1 && two[0].text == ">" && two[1].text == ">";
  };
  const std::size_t available = code.size();
  while (!wanted.empty() && !code.empty()) {
    const bool code_is_split = is_split(code, wanted[0]);
    const bool wanted_is_split = is_split(wanted, code[0]);
    if (code[0] != wanted[0] && !code_is_split && !wanted_is_split) {
      return 0;
    }
    code = code.subspan(code_is_split ? 2 : 1);
    wanted = wanted.subspan(wanted_is_split ? 2 : 1);
  }
  return wanted.empty() ? available - code.size() : 0;
}

} // namespace

IndexedFile::IndexedFile(std::string name, std::string text, std::vector<FunctionSpan> functions)
    : name(std::move(name)), text(std::move(text)), lines(this->text),
      tokens(tokens_of(this->text)), functions(std::move(functions)) {}

Tokens IndexedFile::tokens_in(Span span) const {
  const auto from = [&](std::uint32_t offset) {
    return std::ranges::lower_bound(tokens, offset, {},
                                    [](const CodeToken& token) { return token.span.begin; });
  };
  return {from(span.begin), from(span.end)};
}

std::vector<Span> IndexedFile::scopes_named(const std::string& function) const {
  if (function.empty()) {
    return {{0, static_cast<std::uint32_t>(text.size())}};
  }
  const std::string wanted = plain_name(function);
  std::vector<Span> exact;
  std::vector<Span> qualified;
  for (const FunctionSpan& defined : functions) {
    if (const std::string own = plain_name(defined.name); own == wanted) {
      exact.push_back(defined.span);
    } else if (own.ends_with("::" + wanted)) {
      qualified.push_back(defined.span);
    }
  }
  return exact.empty() ? qualified : exact;
}

std::vector<Span> IndexedFile::find(Tokens wanted, const std::string& function) const {
  std::set<Span> found;
  for (const Span scope : scopes_named(function)) {
    for (Tokens rest = tokens_in(scope); !rest.empty(); rest = rest.subspan(1)) {
      if (const std::size_t length = length_of_match(rest, wanted); length > 0) {
        found.insert(span_of(rest.first(length)));
      }
    }
  }
  return {found.begin(), found.end()};
}

const IndexedFile* CodeIndex::file(const std::string& name) {
  if (const auto known = files_.find(name); known != files_.end()) {
    return &known->second;
  }
  std::optional<std::string> text = plan_.read_by.contains(name) ? text_of_(name) : std::nullopt;
  if (!text) {
    return nullptr;
  }
  const auto defined = plan_.functions.find(name);
  return &files_
              .try_emplace(name, name, std::move(*text),
                           defined != plan_.functions.end() ? defined->second
                                                            : std::vector<FunctionSpan>())
              .first->second;
}

std::vector<std::string> CodeIndex::file_names() const {
  std::vector<std::string> names;
  for (const auto& [name, readers] : plan_.read_by) {
    if (exists(name)) {
      names.push_back(name);
    }
  }
  return names;
}

} // namespace assay
