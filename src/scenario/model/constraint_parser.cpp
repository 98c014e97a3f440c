// PICT's constraint language, with CONTAINS and COMES BEFORE. NOT binds closer than AND, and AND
// closer than OR.
#include "scenario/model/constraint_terms.h"
#include "scenario/model/words.h"
#include "support/text.h"

#include <algorithm>
#include <map>

namespace assay::scenario {
namespace {

using Kind = Predicate::Kind;

constexpr std::size_t deepest = 200;

Predicate negated(Predicate predicate) {
  return {Kind::negation, {std::move(predicate)}};
}

class Parser {
public:
  Parser(Draft& draft, std::vector<Token> tokens) : draft_(draft), tokens_(std::move(tokens)) {}

  void read_all() {
    while (next().kind != Token::Kind::end) {
      const Token& first = next();
      Predicate predicate = constraint();
      const std::string_view text(first.spelling.begin(), tokens_[at_ - 1].spelling.end());
      draft_.model.rules.push_back({std::move(predicate), in_brief(text, 200), first.offset});
      if (next().kind != Token::Kind::end) {
        expect(";", "AND, OR or the ';' that ends a constraint");
      }
    }
  }

private:
  const Token& next() const { return tokens_[at_]; }

  bool take(std::string_view word) {
    const bool is_there = (next().kind == Token::Kind::word || next().kind == Token::Kind::sign) &&
                          next().text == word;
    at_ += is_there ? 1 : 0;
    return is_there;
  }

  [[noreturn]] void reject(std::string_view wanted) const {
    const Token& found = next();
    const std::string hint =
        found.kind == Token::Kind::word
            ? suggestion(found.text, {"if", "then", "else", "and", "or", "not", "in", "like",
                                      "contains", "comes", "before"})
            : "";
    throw draft_.source.error(
        found.offset,
        fmt::format("{} is expected here, not {}.{}", wanted,
                    found.kind == Token::Kind::end ? "the end"
                                                   : "'" + in_brief(found.spelling, 40) + "'",
                    contains(hint, "'" + found.text + "'") || found.text.size() < 3 ? "" : hint));
  }

  void expect(std::string_view word, std::string_view wanted) {
    if (!take(word)) {
      reject(wanted);
    }
  }

  bool is_at_literal() const {
    return next().kind == Token::Kind::string || next().kind == Token::Kind::number;
  }

  const Token& literal() {
    if (!is_at_literal()) {
      reject("a number or a \"value\" in double quotes");
    }
    return tokens_[at_++];
  }

  const Token& name() {
    if (next().kind != Token::Kind::name) {
      reject("a [name] in brackets");
    }
    return tokens_[at_++];
  }

  const Token& name_or_literal() { return next().kind == Token::Kind::name ? name() : literal(); }

  Predicate constraint() {
    if (!take("if")) {
      return any_of();
    }
    Predicate condition = any_of();
    expect("then", "THEN");
    Predicate whole{Kind::all_of, {{Kind::any_of, {negated(condition), any_of()}}}};
    if (take("else")) {
      whole.parts.push_back({Kind::any_of, {std::move(condition), any_of()}});
    }
    return whole;
  }

  Predicate any_of() {
    Predicate whole{Kind::any_of};
    do {
      Predicate& all = whole.parts.emplace_back();
      do {
        all.parts.push_back(clause());
      } while (take("and"));
    } while (take("or"));
    return whole;
  }

  Predicate clause() {
    if (++depth_ > deepest) {
      throw draft_.source.error(
          next().offset, fmt::format("this constraint is nested more than {} deep.", deepest));
    }
    Predicate inner;
    if (take("not")) {
      inner = negated(clause());
    } else if (take("(")) {
      inner = any_of();
      expect(")", "AND, OR or ')'");
    } else if (take("isnegative")) {
      inner = has_negative();
    } else if (take("ispositive")) {
      inner = negated(has_negative());
    } else {
      inner = is_at_literal() ? order() : term();
    }
    --depth_;
    return inner;
  }

  /// "(Name)"; or "()", for any slot.
  Predicate has_negative() {
    expect("(", "'('");
    const Token& first = next();
    while (next().kind != Token::Kind::sign && next().kind != Token::Kind::end) {
      ++at_;
    }
    const std::string_view name = trim_blanks({first.spelling.begin(), next().spelling.begin()});
    expect(")", "')'");
    if (!name.empty()) {
      const std::string_view own = first.kind == Token::Kind::name ? first.text : name;
      return {.kind = Kind::is_negative, .left = {draft_.slot_named(own, first.offset)}};
    }
    Predicate any{Kind::any_of};
    for (std::size_t index = 0; index < draft_.model.slots.size(); ++index) {
      const Slot& slot = draft_.model.slots[index];
      if (!slot.is_result && std::ranges::any_of(slot.values, &Value::is_negative)) {
        any.parts.push_back({.kind = Kind::is_negative, .left = {index}});
      }
    }
    return any;
  }

  Predicate order() {
    const Token& first = literal();
    expect("comes", "COMES BEFORE");
    expect("before", "BEFORE");
    const Token& second = literal();
    expect("in", "IN");
    return order_of(name(), first, second, draft_);
  }

  Predicate term() {
    static const std::map<std::string_view, Relation> relations{
        {"=", Relation::equal},    {"<>", Relation::unequal}, {"<", Relation::less},
        {"<=", Relation::at_most}, {">", Relation::greater},  {">=", Relation::at_least}};
    const Token& left = name();
    for (const auto& [sign, relation] : relations) {
      if (take(sign)) {
        return comparison_of(left, relation, {name_or_literal()}, draft_);
      }
    }
    return take("not") ? negated(worded_term(left)) : worded_term(left);
  }

  Predicate worded_term(const Token& left) {
    if (take("like")) {
      return comparison_of(left, Relation::like, {name_or_literal()}, draft_);
    }
    if (take("contains")) {
      return containment_of(left, literal(), draft_);
    }
    expect("in", "one of =, <>, <, <=, >, >=, LIKE, IN and CONTAINS");
    expect("{", "'{'");
    std::vector<Token> values;
    do {
      values.push_back(literal());
    } while (take(","));
    expect("}", "',' or '}'");
    return comparison_of(left, Relation::equal, values, draft_);
  }

  Draft& draft_;
  const std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
};

} // namespace

void read_constraints(Draft& draft, std::string_view text, std::size_t offset) {
  Parser(draft, split_constraints(draft.source, text, offset)).read_all();
}

} // namespace assay::scenario
