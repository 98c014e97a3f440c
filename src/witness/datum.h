// A value that goes into a call or comes out of it, and its form on the way to and from a harness.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::witness {

/// Holds every 64-bit integer exactly.
using Number = long double;

struct Datum {
  /// Each is also the letter that begins its encoding.
  enum class Form : char { whole = 'i', single = 'f', real = 'd', text = 's', list = '(' };

  Form form = Form::list; ///< An empty list also stands for a null pointer or an empty optional.
  Number number = 0;
  std::string text;
  std::vector<Datum> items;

  static Datum whole(Number number) { return {Form::whole, number}; }
  static Datum of_text(std::string text) { return {Form::text, 0, std::move(text)}; }
  static Datum list(std::vector<Datum> items) { return {Form::list, 0, "", std::move(items)}; }

  std::uint32_t index() const { return static_cast<std::uint32_t>(number); }
};

/// `i-3 `, `d0x1p+1 `, `s2:ab`, and `(…)` around the items of a list.
std::string encoded(const Datum& datum);
/// Takes one datum from the front. Nothing if none is there whole.
std::optional<Datum> take_datum(std::string_view& bytes);

/// False if it holds an infinity or a NaN.
bool is_finite(const Datum& datum);

/// Floating-point numbers differ only by far more than a test's tolerance.
bool differ(const Datum& one, const Datum& other);

} // namespace assay::witness
