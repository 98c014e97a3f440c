#include "witness/datum.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace assay::witness {
namespace {

using Form = Datum::Form;

void encode(const Datum& datum, std::string& bytes) {
  bytes += static_cast<char>(datum.form);
  if (datum.form == Form::list) {
    std::ranges::for_each(datum.items, [&](const Datum& item) { encode(item, bytes); });
    bytes += ')';
  } else if (datum.form == Form::text) {
    bytes += fmt::format("{}:{}", datum.text.size(), datum.text);
  } else if (datum.form != Form::whole) {
    bytes += fmt::format("{:a} ", static_cast<double>(datum.number));
  } else {
    bytes += fmt::format("{}{} ", datum.number < 0 ? "-" : "",
                         static_cast<std::uint64_t>(std::fabs(datum.number)));
  }
}

/// Also takes the byte that ends it.
std::optional<std::string_view> take_until(std::string_view& bytes, char end) {
  const std::size_t length = bytes.find(end);
  if (length == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view word = bytes.substr(0, length);
  bytes.remove_prefix(length + 1);
  return word;
}

std::optional<Datum> take_text(std::string_view& bytes) {
  const auto length =
      static_cast<std::size_t>(parse_integer(take_until(bytes, ':').value_or("")).value_or(-1));
  if (length > bytes.size()) {
    return std::nullopt;
  }
  Datum datum = Datum::of_text(std::string(bytes.substr(0, length)));
  bytes.remove_prefix(length);
  return datum;
}

std::optional<Datum> take(std::string_view& bytes, std::size_t depth) {
  constexpr std::size_t deepest = 64;
  if (bytes.empty() || depth > deepest || !contains("ifds(", bytes.substr(0, 1))) {
    return std::nullopt;
  }
  Datum datum{static_cast<Form>(bytes[0])};
  bytes.remove_prefix(1);
  if (datum.form == Form::text) {
    return take_text(bytes);
  }
  if (datum.form != Form::list) {
    const auto digits = take_until(bytes, ' ');
    datum.number = std::strtold(std::string(digits.value_or("")).c_str(), nullptr);
    return digits ? std::optional(datum) : std::nullopt;
  }
  while (!bytes.starts_with(')')) {
    std::optional<Datum> item = take(bytes, depth + 1);
    if (!item) {
      return std::nullopt;
    }
    datum.items.push_back(std::move(*item));
  }
  bytes.remove_prefix(1);
  return datum;
}

} // namespace

std::string encoded(const Datum& datum) {
  std::string bytes;
  encode(datum, bytes);
  return bytes;
}

std::optional<Datum> take_datum(std::string_view& bytes) {
  return take(bytes, 0);
}

bool is_finite(const Datum& datum) {
  return std::isfinite(datum.number) && std::ranges::all_of(datum.items, is_finite);
}

bool differ(const Datum& one, const Datum& other) {
  if (one.form != other.form || one.text != other.text) {
    return true;
  }
  if (one.form == Form::list) {
    return !std::ranges::equal(one.items, other.items,
                               [](const Datum& a, const Datum& b) { return !differ(a, b); });
  }
  if (one.form == Form::whole || !std::isfinite(one.number) || !std::isfinite(other.number)) {
    return one.number != other.number && !(std::isnan(one.number) && std::isnan(other.number));
  }
  const Number tolerance = one.form == Form::single ? 1e-4L : 1e-9L;
  return std::fabs(one.number - other.number) >
         tolerance * std::max(std::fabs(one.number), std::fabs(other.number));
}

} // namespace assay::witness
