// Takes one member out of a set: a `case` label that shares its statement with others, or a
// character of a string that is searched as a set.
#include "mutators/mutator.h"
#include "rewrite/syntax/topics.h"
#include "support/glob.h"
#include "support/regex.h"

#include <clang/Basic/SourceManager.h>

#include <map>
#include <set>

namespace assay {
namespace {

using namespace clang;

using Members = std::set<std::int64_t>;

/// A test of each digit would only repeat the others, and a large set is data.
bool is_worth_dropping(std::int64_t member, const Members& all) {
  constexpr std::ptrdiff_t most = 16;
  const auto is_end_of_run = [&](std::int64_t one) {
    return !all.contains(one - 1) || !all.contains(one + 1);
  };
  return all.size() > 1 && is_end_of_run(member) && llvm::count_if(all, is_end_of_run) <= most;
}

std::optional<std::int64_t> value_of(const Site& site, const SwitchCase& label) {
  const auto* one = dyn_cast<CaseStmt>(&label);
  Expr::EvalResult result;
  if (one == nullptr || one->caseStmtIsGNURange() || one->getLHS()->isValueDependent() ||
      !one->getLHS()->EvaluateAsRValue(result, site.ast) || !result.Val.isInt()) {
    return std::nullopt;
  }
  const llvm::APSInt& value = result.Val.getInt();
  return value.isRepresentableByInt64() && value.getSignificantBits() < 64
             ? std::optional(value.getExtValue())
             : std::nullopt;
}

/// Code for a value that no label has.
std::optional<std::string> unlabelled_value(const Site& site, const SwitchStmt& choice,
                                            const std::string& subject) {
  Members taken;
  for (const SwitchCase* label = choice.getSwitchCaseList(); label != nullptr;
       label = label->getNextSwitchCase()) {
    if (const auto value = value_of(site, *label)) {
      taken.insert(*value);
    } else if (!isa<DefaultStmt>(label)) {
      return std::nullopt;
    }
  }
  std::int64_t free = 0;
  while (taken.contains(free)) {
    ++free;
  }
  if (!bare(*choice.getCond()).getType()->isScopedEnumeralType()) {
    return std::to_string(free);
  }
  const bool fits = llvm::isUIntN(site.ast.getIntWidth(choice.getCond()->getType()) - 1, free);
  return fits ? std::optional(fmt::format("(__typeof__{})({})", subject, free)) : std::nullopt;
}

/// The switch is around the subject, which it turns into a value without a label.
void drop_label(Site& site, const SwitchStmt& choice, const CaseStmt& label) {
  const auto subject = site.repeatable(*choice.getCond());
  const auto place = site.source.range(*choice.getCond());
  const auto keyword = site.source.token(label.getKeywordLoc());
  const auto colon = site.source.token(label.getColonLoc());
  const auto value = site.source.on_one_line(*label.getLHS());
  const auto other = subject ? unlabelled_value(site, choice, *subject) : std::nullopt;
  if (!subject || !other || !place || !keyword || !colon || !value ||
      keyword->file != place->file || colon->file != place->file) {
    return;
  }
  const std::string is_it = fmt::format("{} == ({})", *subject, *value);
  site.offer({place->file, {keyword->span.begin, colon->span.end}}, "",
             {.form = HookForm::value,
              .span = place->span,
              .code = fmt::format("{} ? {} : {}", is_it, *other, *subject),
              .infection = is_it})
      .variant = site.source.without_layout(*value);
}

/// The labels from `first` to their statement, by value. None if one is not a single value, since
/// beside `default` a label changes nothing.
std::map<std::int64_t, const CaseStmt*> labels_from(const Site& site, const Stmt& first) {
  std::map<std::int64_t, const CaseStmt*> labels;
  for (const auto* label = dyn_cast<SwitchCase>(&first); label != nullptr;
       label = dyn_cast<SwitchCase>(label->getSubStmt())) {
    const auto value = value_of(site, *label);
    if (!value) {
      return {};
    }
    labels[*value] = cast<CaseStmt>(label);
  }
  return labels;
}

void mutate_labels(Site& site, const Stmt& statement, Range /*start*/) {
  if (!isa<SwitchCase>(statement) || isa_and_nonnull<SwitchCase>(site.parent())) {
    return;
  }
  const auto outwards = llvm::reverse(site.ancestors);
  const auto& choice = *cast<SwitchStmt>(*llvm::find_if(outwards, llvm::IsaPred<SwitchStmt>));
  const auto labels = labels_from(site, statement);
  const auto values = llvm::make_first_range(labels);
  const Members all(values.begin(), values.end());
  for (const auto& [value, label] : labels) {
    if (choice.getConditionVariable() == nullptr && is_worth_dropping(value, all)) {
      drop_label(site, choice, *label);
    }
  }
}

bool is_searched_as_set(const Site& site, const StringLiteral& text) {
  const auto* call = dyn_cast_or_null<CallExpr>(site.written_parent());
  const auto is_argument_of = [&](unsigned position, const std::vector<std::string>& names) {
    return position < call->getNumArgs() && &bare(*call->getArg(position)) == &text &&
           any_name_matches(names, called_name(*call));
  };
  return call != nullptr &&
         (is_argument_of(1, {"strspn", "strcspn", "strpbrk", "strtok", "strtok_r", "strsep"}) ||
          (call->getNumArgs() < 3 && is_argument_of(0, {"strchr", "find_*_of"})));
}

void mutate_characters(Site& site, const Expr& literal) {
  const auto* text = dyn_cast<StringLiteral>(&literal);
  const auto range = site.source.token(literal.getBeginLoc());
  if (text == nullptr || !range || !text->isOrdinary() || text->getNumConcatenated() > 1 ||
      text->containsNonAsciiOrNull() || !is_searched_as_set(site, *text)) {
    return;
  }
  const StringRef characters = text->getString();
  const Members all(characters.begin(), characters.end());
  const auto offset_of = [&](std::size_t byte) {
    const SourceManager& sources = site.ast.getSourceManager();
    return sources.getFileOffset(sources.getSpellingLoc(text->getLocationOfByte(
        static_cast<unsigned>(byte), sources, site.ast.getLangOpts(), site.ast.getTargetInfo())));
  };
  const std::string_view written = site.source.text(*range);
  // After a numeric escape, the next character could become one more of its digits.
  const bool is_plain = written.starts_with('"') && !search_for(R"(\\[x0-7])").matches(written);
  for (std::size_t byte = 0; is_plain && byte < characters.size(); ++byte) {
    if (characters.count(characters[byte]) == 1 && is_worth_dropping(characters[byte], all)) {
      const Range dropped{range->file, {offset_of(byte), offset_of(byte + 1)}};
      site.offer_within(literal, *range, site.source.with_edit(*range, dropped, ""));
    }
  }
}

} // namespace

const Mutator mutators::member{
    .name = "member", .literal = mutate_characters, .statement = mutate_labels};

} // namespace assay
