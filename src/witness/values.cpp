#include "witness/values.h"

#include "fuzz/shrink.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace assay::witness {
namespace {

constexpr std::size_t short_text = 12;
constexpr std::size_t longest_text = 400;
constexpr std::size_t longest_sequence = 40;

Number between(Random& random, int least, int most) {
  return least + static_cast<Number>(random.below(static_cast<std::size_t>(most - least) + 1));
}

Number hinted_number(const Hints& hints, Random& random) {
  const Number constant = random.choose(hints.numbers);
  const Number other = random.choose(hints.numbers);
  const Number nudge = random.one_in(2) ? 0 : between(random, -1, 1);
  const std::array combined{constant * other, constant + other, constant - other, -constant,
                            other != 0 ? constant / other : 0};
  return nudge + (random.one_in(4) ? combined[random.below(combined.size())] : constant);
}

Number random_number(const ValueType& type, const Hints& hints, Random& random) {
  const std::size_t way = random.below(40);
  if (way < 20 && !hints.numbers.empty()) {
    return hinted_number(hints, random);
  }
  if (way == 39) {
    constexpr Number infinity = std::numeric_limits<Number>::infinity();
    const std::array extremes{type.least, type.most, infinity, -infinity,
                              std::numeric_limits<Number>::quiet_NaN()};
    return extremes[random.below(type.kind == Kind::floating ? extremes.size() : 2)];
  }
  if (way % 2 == 0) {
    return between(random, -2, 10);
  }
  // Every order of magnitude is as likely as the next.
  const std::size_t bits = random.between(1, random.one_in(6) ? 64 : 20);
  const auto size = static_cast<Number>(random.next() >> (64 - bits));
  return random.one_in(5) ? -size : size;
}

std::size_t random_length(const Hints& hints, std::size_t most, Random& random) {
  const Number hinted =
      !hints.numbers.empty() && random.one_in(5) ? hinted_number(hints, random) : -1;
  return hinted >= 0 && hinted <= static_cast<Number>(most) ? static_cast<std::size_t>(hinted)
                                                            : random.below(6);
}

Datum text_for(const ValueType& type, std::string text) {
  if (type.kind == Kind::c_string) {
    text.resize(std::min({text.find('\0'), text.size(), type.length - 1}));
  }
  return Datum::of_text(std::move(text));
}

std::string random_text(const ValueType& type, const Hints& hints, Random& random) {
  const Language& language = hints.language;
  const std::size_t way = random.below(10);
  if (way < 3 && !hints.samples->empty()) {
    return random.choose(*hints.samples);
  }
  if (way == 3 && !language.words.empty()) {
    return random.choose(language.words);
  }
  if (way == 4) {
    const Number number = random_number({Kind::integer, "", INT32_MIN, INT32_MAX}, hints, random);
    return fmt::format("{}", static_cast<double>(number));
  }
  std::string text = language.random_text(random);
  if (way == 5) {
    const std::size_t length = random_length(hints, longest_text, random);
    text.resize(length, random.choose(language.alphabet)[0]);
  } else {
    text.resize(std::min(text.size(), random.between(0, short_text)));
  }
  for (char& byte : text) {
    byte = type.kind == Kind::bytes && way >= 8 ? static_cast<char>(random.next()) : byte;
  }
  return text;
}

Datum varied_sequence(const ValueType& type, Datum value, const Hints& hints, Random& random) {
  std::vector<Datum>& items = value.items;
  const auto place = items.begin() + static_cast<std::ptrdiff_t>(random.between(0, items.size()));
  const std::size_t way = random.below(4);
  if (way == 0 && type.parts[0].is_number()) {
    std::ranges::stable_sort(
        items, {}, [](const Datum& item) { return std::isnan(item.number) ? 0 : item.number; });
  } else if (type.length > 0 || items.size() >= longest_sequence) {
    return random_value(type, hints, random);
  } else if (way == 1 && place != items.end()) {
    items.erase(place);
  } else {
    items.insert(place, way == 2 && !items.empty() ? random.choose(items)
                                                   : random_value(type.parts[0], hints, random));
  }
  return value;
}

std::vector<Number> smaller_numbers(Number number, bool is_whole) {
  if (!std::isfinite(number)) {
    return {0, 1};
  }
  std::vector<Number> numbers{0, 1, std::fabs(number), std::trunc(number)};
  for (int digits = static_cast<int>(std::log10(std::fabs(number) + 1));
       digits >= (is_whole ? 1 : -3); --digits) {
    const Number unit = std::pow(Number{10}, digits);
    // Dividing by a whole power keeps 2.625 from coming out as 2.624.
    const Number inverse = std::pow(Number{10}, -digits);
    numbers.push_back(digits >= 0 ? std::trunc(number / unit) * unit
                                  : std::trunc(number * inverse) / inverse);
  }
  for (const int divisor : {1'000'000, 1000, 10, 2}) {
    numbers.push_back(std::trunc(number / divisor));
  }
  return numbers;
}

/// A number with fewer digits that matter comes first, however large: 1000 reads better than 997.
auto plainness(Number number) {
  const std::string digits = fmt::format("{:.15e}", static_cast<double>(std::fabs(number)));
  const std::size_t significant = std::isfinite(number)
                                      ? digits.find_last_not_of('0', digits.find('e') - 1)
                                      : digits.size() + 20;
  return std::tuple(significant, number != std::trunc(number), std::fabs(number), number < 0);
}

std::vector<Datum> smaller_scalars(const ValueType& type, const Datum& value) {
  std::vector<Datum> values;
  if (type.kind == Kind::enumeration || type.kind == Kind::character) {
    const Number first = type.kind == Kind::character ? 'a' : type.values[0];
    return value.number != first ? std::vector{Datum::whole(first)} : values;
  }
  for (const Number number : smaller_numbers(value.number, type.kind != Kind::floating)) {
    const Datum candidate = number_for(type, number);
    const bool is_much_less =
        std::fabs(candidate.number) * 2 <= std::fabs(value.number) && value.number != 0;
    const bool is_plainer =
        std::fabs(candidate.number) <= std::max(std::fabs(value.number), Number{1}) &&
        plainness(candidate.number) < plainness(value.number);
    if ((is_much_less || is_plainer || std::isnan(value.number)) &&
        std::ranges::count(values, candidate.number, &Datum::number) == 0) {
      values.push_back(candidate);
    }
  }
  return values;
}

} // namespace

Hints hints_from(const std::vector<Number>& numbers, const std::vector<std::string>& words,
                 const std::vector<std::string>& samples) {
  constexpr std::size_t weight_of_own_symbols = 100;
  Hints hints{
      numbers,
      {.alphabet = printable_ascii(), .is_bytes = true, .max_length = longest_text, .words = words},
      &samples};
  Symbols& alphabet = hints.language.alphabet;
  alphabet.insert(alphabet.end(), {"\n", "\t", " ", " ", "0", "1", "9", "\xc3\xa9", "\xff"});
  Symbols own;
  std::ranges::copy_if(words, std::back_inserter(own),
                       [](const std::string& word) { return word.size() == 1; });
  for (std::size_t i = 0; !own.empty() && i < weight_of_own_symbols; ++i) {
    alphabet.push_back(own[i % own.size()]);
  }
  return hints;
}

Datum number_for(const ValueType& type, Number number) {
  if (type.kind == Kind::enumeration) {
    return Datum::whole(*std::ranges::min_element(
        type.values, {}, [&](Number value) { return std::fabs(value - number); }));
  }
  if (type.kind != Kind::floating) {
    return Datum::whole(std::isnan(number) ? 0
                                           : std::clamp(std::trunc(number), type.least, type.most));
  }
  number = std::isfinite(number) ? std::clamp(number, type.least, type.most) : number;
  number = number == 0 ? 0 : number; // Not -0, which a test would show as 0.
  return type.spelling == "float" ? Datum{Datum::Form::single, static_cast<float>(number)}
                                  : Datum{Datum::Form::real, static_cast<double>(number)};
}

Datum random_value(const ValueType& type, const Hints& hints, Random& random) {
  Datum value;
  switch (type.kind) {
  case Kind::boolean:
    return Datum::whole(random.below(2));
  case Kind::enumeration:
    return Datum::whole(random.choose(type.values));
  case Kind::character:
    return random.one_in(4) ? number_for(type, random_number(type, hints, random))
                            : Datum::whole(random.choose(hints.language.alphabet)[0]);
  case Kind::integer:
  case Kind::floating: {
    const Number number = random_number(type, hints, random);
    return number_for(type, number + (type.kind == Kind::floating && random.one_in(3)
                                          ? between(random, -9, 9) / 10
                                          : 0));
  }
  case Kind::sequence:
    value.items.resize(
        type.length > 0
            ? type.length
            : random_length(hints, type.parts[0].is_number() ? longest_sequence : 6, random));
    break;
  case Kind::optional:
    value.items.resize(random.one_in(6) ? 0 : 1);
    break;
  case Kind::aggregate:
    value.items.resize(type.parts.size());
    break;
  default:
    const bool is_null = type.kind == Kind::c_string && type.length == 0 && random.one_in(20);
    return type.is_text() && !is_null ? text_for(type, random_text(type, hints, random)) : value;
  }
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    value.items[i] = random_value(type.parts[type.kind == Kind::aggregate ? i : 0], hints, random);
  }
  return value;
}

Datum varied_value(const ValueType& type, const Datum& value, const Hints& hints, Random& random) {
  if (type.is_text() && !random.one_in(5)) {
    return text_for(type, hints.language.varied(value.text, random));
  }
  if (type.kind == Kind::sequence) {
    return varied_sequence(type, value, hints, random);
  }
  if ((type.kind == Kind::integer || type.kind == Kind::floating) && random.one_in(3)) {
    const Number number = value.number;
    const std::array near{number + 1, number - 1, number * 2, number / 2, number * 10, -number};
    return number_for(type, near[random.below(near.size())]);
  }
  return random_value(type, hints, random);
}

std::optional<std::vector<Datum>> smaller_values(const ValueType& type, const Datum& value,
                                                 std::size_t pass) {
  std::vector<Datum> values;
  if (type.is_text() && value.form == Datum::Form::text) {
    static const Language language{.alphabet = {"a"}, .is_bytes = true};
    const auto texts = language.smaller(value.text, pass);
    std::ranges::transform(texts.value_or(Symbols()), std::back_inserter(values), Datum::of_text);
    return texts ? std::optional(values) : std::nullopt;
  }
  if (type.kind == Kind::sequence && type.length == 0 && (value.items.size() >> pass) > 0) {
    const std::size_t count = value.items.size() >> pass;
    std::ranges::transform(without_runs(value.items, count, count), std::back_inserter(values),
                           Datum::list);
    return values;
  }
  return type.is_number() && pass == 0 ? std::optional(smaller_scalars(type, value)) : std::nullopt;
}

bool fits(const ValueType& type, const Datum& value) {
  const bool is_list = value.form == Datum::Form::list;
  if (type.is_number()) {
    return !is_list && value.form != Datum::Form::text &&
           !differ(number_for(type, value.number), value);
  }
  if (type.is_text() && !is_list) {
    return value.form == Datum::Form::text && !differ(text_for(type, value.text), value);
  }
  if (type.kind == Kind::aggregate) {
    return std::ranges::equal(type.parts, value.items, fits);
  }
  if (type.kind != Kind::sequence && type.kind != Kind::optional) {
    return is_list && value.items.empty() &&
           (type.kind == Kind::nothing || type.spelling == "const char*");
  }
  const bool has_length = type.kind == Kind::optional
                              ? value.items.size() <= 1
                              : type.length == 0 || type.length == value.items.size();
  return is_list && has_length && std::ranges::all_of(value.items, [&](const Datum& item) {
           return fits(type.parts[0], item);
         });
}

} // namespace assay::witness
