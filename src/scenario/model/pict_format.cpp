// The model files of Microsoft's PICT: parameters, then sub-models, then constraints.
#include "scenario/model/reading.h"
#include "scenario/model/words.h"
#include "support/glob.h"
#include "support/text.h"

#include <algorithm>
#include <cmath>

namespace assay::scenario {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::vector<std::string_view> trimmed_parts(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != nowhere; end = text.find(separator)) {
    parts.push_back(trim_blanks(text.substr(0, end)));
    text.remove_prefix(end + separator.size());
  }
  parts.push_back(trim_blanks(text));
  return parts;
}

/// A weight or a strength. It may be written as any number, and its fraction is dropped.
std::optional<std::uint32_t> count_in(std::string_view text) {
  const auto number = number_in(trim_blanks(text));
  if (!number || !std::isfinite(*number) || *number < 1) {
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(std::min<long double>(*number, UINT32_MAX));
}

class PictReader {
public:
  PictReader(Draft& draft, const Dialect& dialect)
      : draft_(draft), source_(draft.source), dialect_(dialect) {}

  void read() {
    draft_.model.strength = 2;
    for (const std::string_view whole : split_lines(source_.text)) {
      const std::string_view line = trim_blanks(whole);
      if (line.empty() || line.starts_with('#')) {
        continue;
      }
      const std::size_t offset = source_.offset_of(line);
      if (line.starts_with('{')) {
        read_sub_model(line);
      } else if (!draft_.model.slots.empty() && begins_constraints(line)) {
        read_constraints(draft_, std::string_view(source_.text).substr(offset), offset);
        break;
      } else {
        read_parameter({line.begin(), whole.end()}); // A blank at its end may be a separator.
      }
    }
    if (draft_.model.slots.empty()) {
      throw source_.error(0, "the model has no parameters. Write one as 'Name: value, value'.");
    }
    warn_of_missing_colons();
    drop_strengths_beside_sub_models();
  }

private:
  bool has_blank_separator() const { return trim_blanks(dialect_.value_separator).empty(); }

  /// A colon in a constraint is inside a string or a name.
  bool begins_constraints(std::string_view line) const {
    const std::string head = to_lower(line.substr(0, line.find(':')));
    const std::string name = head.substr(
        0, has_blank_separator() ? nowhere : head.find(to_lower(dialect_.value_separator)));
    const bool looks_like_one =
        head == "if" || head == "not" ||
        any_name_matches({"[*", "(*", "\"*", "if*[*", "if*(", "not*[*", "not*(", "if*\"*",
                          "not*\"*", "if*isnegative", "if*ispositive", "*isnegative*(*",
                          "*ispositive*(*"},
                         name);
    return looks_like_one && (!contains(line, ":") || head.find_first_of("\"=<>") != nowhere ||
                              std::ranges::count(head, '[') > std::ranges::count(head, ']'));
  }

  /// "Name: value, value"; or, on a line without a colon, "Name, value, value".
  void read_parameter(std::string_view line) {
    const bool has_colon = contains(line, ":");
    const std::string_view mark = has_colon ? ":" : std::string_view(dialect_.value_separator);
    const std::size_t name_end = line.find(mark);
    Slot slot{.offset = source_.offset_of(line)};
    if (name_end == nowhere) {
      throw source_.error(slot.offset, "this is neither a parameter, as in 'Name: value, value', "
                                       "nor a sub-model or a constraint.");
    }
    read_name(trim_blanks(line.substr(0, name_end)), slot);
    if (!has_colon) {
      without_colon_.push_back(draft_.model.slots.size());
    }
    const std::string_view values = line.substr(name_end + mark.size());
    for (const std::string_view text : trim_blanks(values).empty()
                                           ? std::vector<std::string_view>()
                                           : trimmed_parts(values, dialect_.value_separator)) {
      if (text.empty()) {
        draft_.warn(slot.offset, fmt::format("'{}' has a value that is blank.", slot.name));
      }
      add_values(text, slot);
    }
    draft_.add_slot(std::move(slot));
  }

  /// "Name", "Name @ 3" or "$Name". An @ that no number follows belongs to the name.
  void read_name(std::string_view text, Slot& slot) {
    const std::vector<std::string_view> parts = trimmed_parts(text, "@");
    const bool has_strength = parts.size() == 2 && number_in(parts[1]);
    slot.name = has_strength ? parts[0] : text;
    slot.is_result = slot.name.starts_with('$');
    slot.strength = slot.is_result ? 1 : has_strength ? count_in(parts[1]).value_or(0) : 0;
    if (slot.name.empty()) {
      throw source_.error(slot.offset, "this parameter has no name. Give it one.");
    }
    if (!has_blank_separator() && contains(slot.name, dialect_.value_separator)) {
      draft_.warn(slot.offset,
                  fmt::format("'{}' is taken as a name, since it ends at the line's first colon. "
                              "If that colon is in a value, put one after the name.",
                              in_brief(slot.name, 60)));
    }
  }

  /// "Size 1, 2" is valid, but more likely a slip.
  void warn_of_missing_colons() {
    const std::vector<Slot>& slots = draft_.model.slots;
    if (without_colon_.size() == slots.size()) {
      draft_.warn(slots[0].offset, "no line has a colon, so each is read as 'Name, value, value'.");
      return;
    }
    for (const std::size_t index : without_colon_) {
      draft_.warn(slots[index].offset,
                  fmt::format("this line has no colon, so '{}' is taken as its name.",
                              in_brief(slots[index].name, 60)));
    }
  }

  /// PICT does so too, in silence.
  void drop_strengths_beside_sub_models() {
    if (draft_.model.sub_models.empty()) {
      return;
    }
    for (Slot& slot : draft_.model.slots) {
      if (std::exchange(slot.strength, 0) > 0 && !slot.is_result) {
        draft_.warn(slot.offset, fmt::format("the strength of '{}' has no effect beside "
                                             "sub-models. Put it in a sub-model.",
                                             slot.name));
      }
    }
  }

  void add_values(std::string_view text, Slot& slot) {
    if (text.starts_with('<') && text.ends_with('>') && slot.values.size() <= most_choices) {
      const std::string_view name = text.substr(1, text.size() - 2);
      if (const auto other = draft_.model.find_slot(name)) {
        const std::vector<Value>& reused = draft_.model.slots[*other].values;
        slot.values.insert(slot.values.end(), reused.begin(), reused.end());
        return;
      }
      if (const std::string hint = suggestion(name, draft_.model.slot_names()); !hint.empty()) {
        draft_.warn(
            slot.offset,
            fmt::format("'{}' is taken as a value, since no earlier parameter has that name.{}",
                        text, hint));
      }
    }
    Value value{.weight = take_weight(text)};
    for (std::string_view name : trimmed_parts(text, dialect_.alias_separator)) {
      if (value.names.empty() && name.starts_with(dialect_.negative_prefix)) {
        value.is_negative = true;
        name = trim_blanks(name.substr(dialect_.negative_prefix.size()));
      }
      value.names.emplace_back(name);
    }
    slot.values.push_back(std::move(value));
  }

  /// Other text in parentheses belongs to the value.
  std::uint32_t take_weight(std::string_view& text) {
    const std::size_t open = text.rfind('(');
    const std::string_view inner =
        open != nowhere && text.ends_with(')') ? text.substr(open + 1, text.size() - open - 2) : "";
    const auto weight = count_in(inner);
    if (!weight) {
      return 1;
    }
    if (contains(inner, ".")) {
      draft_.warn(source_.offset_of(inner),
                  fmt::format("({}) is taken as a weight. If it is a part of the value, add (1) "
                              "after it.",
                              inner));
    }
    text = trim_blanks(text.substr(0, open));
    return *weight;
  }

  /// Commas separate them if that gives names of parameters, whatever separates values.
  std::vector<std::string_view> names_in(std::string_view list) const {
    std::vector<std::string_view> names = trimmed_parts(list, ",");
    const auto is_known = [&](std::string_view name) {
      return draft_.model.find_slot(name).has_value();
    };
    if (std::ranges::all_of(names, is_known) || !contains(list, dialect_.value_separator)) {
      return names;
    }
    return trimmed_parts(list, dialect_.value_separator);
  }

  void read_sub_model(std::string_view line) {
    const std::size_t offset = source_.offset_of(line);
    const std::size_t close = line.rfind('}');
    const std::string_view rest = close != nowhere ? trim_blanks(line.substr(close + 1)) : line;
    const auto strength = rest.starts_with('@') ? count_in(rest.substr(1)) : std::nullopt;
    if (!rest.empty() && !strength) {
      throw source_.error(offset, "a sub-model is written as '{ A, B, C } @ 2', on one line.");
    }
    std::vector<std::pair<std::string, std::size_t>> names;
    for (const std::string_view name : names_in(trim_blanks(line.substr(1, close - 1)))) {
      names.emplace_back(name, name.empty() ? offset : source_.offset_of(name));
    }
    draft_.add_sub_model(names, strength.value_or(0), offset);
  }

  Draft& draft_;
  const NamedText& source_;
  const Dialect& dialect_;
  std::vector<std::size_t> without_colon_; ///< The slots of such lines.
};

} // namespace

void read_pict_model(Draft& draft, const Dialect& dialect) {
  PictReader(draft, dialect).read();
}

} // namespace assay::scenario
