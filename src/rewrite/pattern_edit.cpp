#include "rewrite/pattern_edit.h"

#include "rewrite/statement_copy.h"
#include "rewrite/syntax/operation.h"
#include "support/text.h"

#include <clang/AST/DeclCXX.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace assay {
namespace {

using namespace clang;

struct Change {
  Range range;
  std::string text;
};

/// `{name}` in a replacement, braces included. Any other brace is code.
std::vector<std::string_view> placeholders_in(std::string_view text) {
  std::vector<std::string_view> found;
  for (std::size_t open = text.find('{'); open != std::string_view::npos;
       open = text.find('{', open + 1)) {
    const std::string_view rest = text.substr(open + 1);
    const auto* end =
        std::ranges::find_if_not(rest, [](char c) { return llvm::isAlnum(c) || c == '_'; });
    if (end != rest.begin() && end != rest.end() && *end == '}' && !llvm::isDigit(rest[0])) {
      found.emplace_back(text.begin() + open, end + 1);
    }
  }
  return found;
}

std::string name_in(std::string_view placeholder) {
  return std::string(placeholder.substr(1, placeholder.size() - 2));
}

/// Whether an expression between these two texts cannot be taken apart by its neighbours.
bool stands_alone(std::string_view before, std::string_view after) {
  before = trim(before);
  after = trim(after);
  const bool ends_in_comment = contains(before.substr(before.rfind('\n') + 1), "//");
  const bool opens = before.empty() || contains("([{,;", before.substr(before.size() - 1)) ||
                     before.ends_with(" =") || before.ends_with("return");
  return opens && !ends_in_comment && (after.empty() || contains(")]},;", after.substr(0, 1)));
}

/// Whether the code has an operator outside all brackets, other than those that bind tightest.
bool has_loose_operator(const std::string& code) {
  int depth = 0;
  for (const RawToken& token : raw_tokens(code, any_language())) {
    const bool is_punctuation = tok::getPunctuatorSpelling(token.kind) != nullptr;
    if (is_punctuation && contains("([{", token.text)) {
      ++depth;
    } else if (is_punctuation && contains(")]}", token.text)) {
      --depth;
    } else if (is_punctuation && depth == 0 && token.kind != tok::period &&
               token.kind != tok::arrow && token.kind != tok::coloncolon) {
      return true;
    }
  }
  return false;
}

/// Matchers look through parentheses, so those that the meaning needs must be put back.
std::string kept_together(const std::string& code, bool is_alone) {
  return is_alone || !has_loose_operator(code) ? code : "(" + code + ")";
}

bool is_copyable(const DynTypedNode& node) {
  const auto* variable = node.get<ValueDecl>();
  const QualType type =
      variable != nullptr ? variable->getType().getNonReferenceType() : QualType();
  if (type.isNull() || type->isScalarType()) {
    return !type.isNull();
  }
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition() || record->isAbstract()) {
    return false;
  }
  return record->hasSimpleCopyConstructor() ||
         llvm::any_of(record->ctors(), [](const CXXConstructorDecl* constructor) {
           return constructor->isCopyConstructor() && !constructor->isDeleted() &&
                  !constructor->isExplicit() && constructor->getAccess() == AS_public;
         });
}

class RuleEditor {
public:
  RuleEditor(const SourceText& source, const PatternMatch& match)
      : source_(source), match_(match) {}

  std::optional<Range> range_of(const std::string& name) const {
    const auto node = match_.nodes.find(name);
    return node != match_.nodes.end() ? source_.range(node->second.getSourceRange()) : std::nullopt;
  }

  bool conditions_hold() const {
    std::set<std::string> spellings;
    for (const std::string& name : match_.rule.same) {
      spellings.insert(source_.without_layout(text_of(name)));
    }
    return spellings.size() <= 1 &&
           std::ranges::all_of(match_.rule.copyable, [&](const std::string& name) {
             return is_copyable(match_.nodes.at(name));
           });
  }

  /// One edit that spans all the changes.
  std::optional<Change> edit(Range target) const {
    std::vector<Change> changes = replacements();
    if (const auto swap = swapped_token(target)) {
      changes.push_back(*swap);
    }
    std::ranges::sort(changes, {}, [](const Change& change) { return change.range.span; });
    std::optional<Change> whole;
    for (const Change& next : changes) {
      if (!whole) {
        whole = next;
      } else if (next.range.file != whole->range.file ||
                 next.range.span.begin < whole->range.span.end) {
        return std::nullopt;
      } else {
        whole->text +=
            source_.text({next.range.file, {whole->range.span.end, next.range.span.begin}});
        whole->text += next.text;
        whole->range.span.end = next.range.span.end;
      }
    }
    return whole;
  }

private:
  std::string text_of(const std::string& name) const {
    const auto range = range_of(name);
    return range ? std::string(source_.text(*range)) : "";
  }

  std::string filled(std::string_view wording) const {
    std::string text;
    const char* copied = wording.begin();
    for (const std::string_view placeholder : placeholders_in(wording)) {
      const std::string name = name_in(placeholder);
      text.append(copied, placeholder.begin());
      copied = placeholder.end();
      const auto* value = match_.nodes.at(name).get<Expr>();
      const auto* binary = dyn_cast_or_null<BinaryOperator>(value);
      const bool is_list = binary != nullptr && binary->isCommaOp();
      text += kept_together(text_of(name),
                            value == nullptr ||
                                (!is_list && stands_alone(text, {copied, wording.end()})));
    }
    return text.append(copied, wording.end());
  }

  std::vector<Change> replacements() const {
    std::vector<Change> changes;
    for (const auto& [name, wording] : match_.rule.replace) {
      const Range range = range_of(name).value_or(Range());
      const auto* value = match_.nodes.at(name).get<Expr>();
      // In a macro's argument, the neighbours in the file are not the real ones.
      const bool is_alone =
          value == nullptr ||
          (value->getBeginLoc().isFileID() &&
           stands_alone(source_.text({range.file, {0, range.span.begin}}),
                        source_.text({range.file, {range.span.end, UINT32_MAX}})));
      changes.push_back({range, kept_together(filled(wording), is_alone)});
    }
    return changes;
  }

  std::optional<Change> swapped_token(Range target) const {
    const std::string code(match_.rule.tokens.empty() ? "" : source_.text(target));
    for (const RawToken& token : raw_tokens(code, any_language())) {
      if (const auto swap = match_.rule.tokens.find(std::string(token.text));
          swap != match_.rule.tokens.end()) {
        const auto begin =
            target.span.begin + static_cast<std::uint32_t>(token.text.data() - code.data());
        return Change{{target.file, {begin, begin + static_cast<std::uint32_t>(token.text.size())}},
                      swap->second};
      }
    }
    return std::nullopt;
  }

  const SourceText& source_;
  const PatternMatch& match_;
};

} // namespace

std::set<std::string> names_used_by(const PatternRule& rule) {
  std::set<std::string> names(rule.same.begin(), rule.same.end());
  names.insert(rule.copyable.begin(), rule.copyable.end());
  for (const auto& [name, wording] : rule.replace) {
    names.insert(name);
    for (const std::string_view placeholder : placeholders_in(wording)) {
      names.insert(name_in(placeholder));
    }
  }
  return names;
}

std::optional<Range> target_of(const Site& site, const PatternMatch& match) {
  const RuleEditor editor(site.source, match);
  const bool is_written =
      std::ranges::all_of(names_used_by(match.rule), [&](const std::string& name) {
        return editor.range_of(name).has_value();
      });
  return is_written && editor.conditions_hold() ? editor.range_of(pattern_target) : std::nullopt;
}

void offer_pattern_edit(Site& site, const Stmt& node, const PatternMatch& match) {
  const auto target = target_of(site, match);
  const auto edit = target ? RuleEditor(site.source, match).edit(*target) : std::nullopt;
  if (!edit || site.source.has_directive(edit->range) ||
      site.source.without_layout(edit->text) ==
          site.source.without_layout(site.source.text(edit->range))) {
    return;
  }
  if (const auto* value = dyn_cast<Expr>(&node); value != nullptr && match.rule.keeps_type) {
    site.offer_within(*value, edit->range, edit->text);
  } else {
    offer_in_statement_copy(site, node, edit->range, edit->text);
  }
}

} // namespace assay
