// The model files of Microsoft's PICT: parameters, then sub-models, then constraints.
#include "scenario/model/reading.h"
#include "support/glob.h"
#include "support/text.h"

#include <algorithm>

namespace assay::scenario {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::vector<std::string_view> trimmed_parts(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != nowhere; end = text.find(separator)) {
    parts.push_back(trim(text.substr(0, end)));
    text.remove_prefix(end + separator.size());
  }
  parts.push_back(trim(text));
  return parts;
}

/// A colon in a constraint is inside a string or a name.
bool begins_constraints(std::string_view line) {
  const std::string head = to_lower(line.substr(0, line.find(':')));
  return any_name_matches({"[*", "(*", "\"*", "if", "not", "if*[*", "if*(", "not*[*", "not*(",
                           "if*\"*", "not*\"*", "*isnegative*(*", "*ispositive*(*"},
                          head) &&
         (!contains(line, ":") || head.find_first_of("\"=<>") != nowhere ||
          std::ranges::count(head, '[') > std::ranges::count(head, ']'));
}

class PictReader {
public:
  PictReader(Draft& draft, const Dialect& dialect)
      : draft_(draft), source_(draft.source), dialect_(dialect) {}

  void read() {
    draft_.model.strength = 2;
    for (const std::string_view whole : split_lines(source_.text)) {
      const std::string_view line = trim(whole);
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
        read_parameter(line);
      }
    }
    if (draft_.model.slots.empty()) {
      throw source_.error(0, "the model has no parameters. Write one as 'Name: value, value'.");
    }
  }

private:
  /// PICT's older form is "Name, value, value". Beside the newer one, that is a forgotten colon.
  bool has_older_form() const {
    return std::ranges::none_of(split_lines(source_.text), [&](std::string_view line) {
      return !trim(line).starts_with('#') && !begins_constraints(trim(line)) &&
             line.find(':') < line.find(dialect_.value_separator);
    });
  }

  void read_parameter(std::string_view line) {
    const std::string_view mark = is_older_ ? std::string_view(dialect_.value_separator) : ":";
    const std::size_t colon = line.find(mark);
    Slot slot{.name = std::string(trim(line.substr(0, colon))), .offset = source_.offset_of(line)};
    if (colon == nowhere || slot.name.empty()) {
      throw source_.error(slot.offset, "this is neither a parameter, as in 'Name: value, value', "
                                       "nor a sub-model or a constraint.");
    }
    const std::string_view values = line.substr(colon + mark.size());
    if (is_older_ && draft_.model.slots.empty()) {
      draft_.warn(slot.offset, "no line has a colon, so each is read as 'Name, value, value'.");
    }
    for (const std::string_view text : trim(values).empty()
                                           ? std::vector<std::string_view>()
                                           : trimmed_parts(values, dialect_.value_separator)) {
      if (text.empty()) {
        draft_.warn(slot.offset, fmt::format("'{}' has a value that is blank.", slot.name));
      }
      add_values(text, slot);
    }
    draft_.add_slot(std::move(slot));
  }

  void add_values(std::string_view text, Slot& slot) {
    if (text.starts_with('<') && text.ends_with('>') && slot.values.size() <= most_choices) {
      const std::string_view name = trim(text.substr(1, text.size() - 2));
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
        name = trim(name.substr(dialect_.negative_prefix.size()));
      }
      value.names.emplace_back(name);
    }
    slot.values.push_back(std::move(value));
  }

  /// Other text in parentheses belongs to the value.
  static std::uint32_t take_weight(std::string_view& text) {
    const std::size_t open = text.rfind('(');
    const auto weight = open != nowhere && text.ends_with(')')
                            ? parse_integer(trim(text.substr(open + 1, text.size() - open - 2)))
                            : std::nullopt;
    if (!weight || *weight < 1) {
      return 1;
    }
    text = trim(text.substr(0, open));
    return static_cast<std::uint32_t>(std::min<long long>(*weight, UINT32_MAX));
  }

  void read_sub_model(std::string_view line) {
    const std::size_t offset = source_.offset_of(line);
    const std::size_t close = line.rfind('}');
    const std::string_view rest = close != nowhere ? trim(line.substr(close + 1)) : line;
    const auto strength =
        rest.starts_with('@') ? parse_integer(trim(rest.substr(1))) : std::nullopt;
    if (!rest.empty() && strength.value_or(0) < 1) {
      throw source_.error(offset, "a sub-model is written as '{ A, B, C } @ 2', on one line.");
    }
    const std::string_view list = line.substr(1, close - 1);
    std::vector<std::pair<std::string, std::size_t>> names;
    for (const std::string_view name : trimmed_parts(
             list, contains(list, dialect_.value_separator) ? dialect_.value_separator : ",")) {
      names.emplace_back(name, name.empty() ? offset : source_.offset_of(name));
    }
    draft_.add_sub_model(names, static_cast<std::size_t>(strength.value_or(0)), offset);
  }

  Draft& draft_;
  const NamedText& source_;
  const Dialect& dialect_;
  bool is_older_ = has_older_form();
};

} // namespace

void read_pict_model(Draft& draft, const Dialect& dialect) {
  PictReader(draft, dialect).read();
}

} // namespace assay::scenario
