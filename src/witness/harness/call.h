// Included by a generated harness, from C++14 on: reads the arguments of a call, and writes what
// comes of it. `witness/datum.h` describes the encoding.
#ifndef ASSAY_HARNESS_CALL_H
#define ASSAY_HARNESS_CALL_H

#include "surroundings.h"

#include <array>
#include <cstddef>
#include <cstring>
#include <memory>
#include <sstream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>
#if __cplusplus >= 201703L
#include <optional>
#include <string_view>
#endif

namespace assay_harness {

/// The step is passed over, since it needs an object that has come out null.
struct NoObject {};

class Reader {
public:
  explicit Reader(const char* position) : position_(position) {}

  long double number();
  std::string text();
  bool is_at_list() const { return *position_ == '('; }
  void open() { ++position_; }
  /// False at the end of a list, which it then takes.
  bool has_more();
  /// Takes one datum of any form.
  void skip();

private:
  const char* position_;
};

/// It never allocates, so that a leak is the code's own.
class Writer {
public:
  void number(char form, long double value);
  void text(const char* bytes, std::size_t size);
  void mark(char sign) { append(&sign, 1); }
  void append(const char* bytes, std::size_t size);

  /// More would make no readable test.
  std::array<char, 8192> bytes;
  std::size_t size = 0;
  bool is_full = false;
};

class Call {
public:
  explicit Call(const char* script) : in(script) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  /// It lives to the end of the script, as a variable of a test does.
  template <typename T>
  T& own(T* value) {
    owned_.emplace_back(value, [](void* pointer) { delete static_cast<T*>(pointer); });
    return *value;
  }

  template <typename T>
  T& argument() {
    T& value = own(new T());
    read(*this, value);
    return value;
  }

  template <typename T>
  T* pointee() {
    in.open();
    T* value = in.has_more() ? &argument<T>() : nullptr;
    return value != nullptr && in.has_more() ? nullptr : value;
  }

  template <typename T>
  T& object() {
    return *static_cast<T*>(labelled(false));
  }

  template <typename T>
  T* object_or_null() {
    return static_cast<T*>(labelled(true));
  }

  /// A copy that ends in a zero byte and has no room to spare, so that an overrun shows.
  char* exact_copy(const std::string& text);
  /// Takes back what was written to the copy.
  void copy_back(const char* copy, std::string& text);

  void give_object(const void* object);
  /// Frees it, and says so, if the call has allocated it.
  void give_memory(const char* text);

  Reader in;
  Writer out;
  unsigned label = 0;
  std::size_t allocated_before = 0;

private:
  void* labelled(bool may_be_null);

  std::vector<std::pair<void*, void (*)(void*)>> owned_;
  std::array<std::pair<unsigned, const void*>, 128> objects_{};
  std::size_t object_count_ = 0;
};

std::size_t allocated_bytes();

/// The generated part. Null where a callable was left out.
using Entry = void (*)(Call&);
extern const Entry entries[];

template <typename T>
using IfNumber = std::enable_if_t<std::is_arithmetic<T>::value || std::is_enum<T>::value, int>;
template <typename T, bool = std::is_enum<T>::value>
struct Underlying {
  using Type = T;
};
template <typename T>
struct Underlying<T, true> {
  using Type = std::underlying_type_t<T>;
};
template <typename T>
struct Element {
  using Type = T;
};
template <typename Key, typename Value>
struct Element<std::pair<const Key, Value>> {
  using Type = std::pair<Key, Value>;
};

// The overloads find each other, and the generated ones, through `Call`.

template <typename T, IfNumber<T> = 0>
void read(Call& call, T& value) {
  value = static_cast<T>(static_cast<typename Underlying<T>::Type>(call.in.number()));
}

template <typename T, IfNumber<T> = 0>
void write(Call& call, const T& value) {
  const char form = std::is_same<T, float>::value      ? 'f'
                    : std::is_floating_point<T>::value ? 'd'
                                                       : 'i';
  call.out.number(form, static_cast<long double>(static_cast<typename Underlying<T>::Type>(value)));
}

void read(Call& call, std::string& value);
void write(Call& call, const std::string& value);
void read(Call& call, std::vector<unsigned char>& value);
void write(Call& call, const std::vector<unsigned char>& value);
void read(Call& call, const char*& value);
void write_c_string(Call& call, const char* value, std::size_t room);

/// This is a template so that an array of `char` does not decay to a pointer and match it.
template <typename T, std::enable_if_t<std::is_same<T, char>::value, int> = 0>
void write(Call& call, const T* const& value) {
  write_c_string(call, value, 0);
}

template <typename Items>
void write_items(Call& call, const Items& items) {
  call.out.mark('(');
  for (const auto& item : items) {
    write(call, item);
  }
  call.out.mark(')');
}

template <typename Items>
void read_fixed(Call& call, Items& items) {
  call.in.open();
  for (auto& item : items) {
    read(call, item);
  }
  call.in.has_more();
}

template <typename Items, typename = decltype(std::declval<Items&>().clear())>
void read(Call& call, Items& items) {
  std::vector<typename Element<typename Items::value_type>::Type> all;
  for (call.in.open(); call.in.has_more();) {
    typename decltype(all)::value_type item{};
    read(call, item);
    all.push_back(item);
  }
  items = Items(all.begin(), all.end());
}

template <typename Items, typename = typename Items::const_iterator>
void write(Call& call, const Items& items) {
  write_items(call, items);
}

template <typename T, std::size_t Size>
void read(Call& call, std::array<T, Size>& items) {
  read_fixed(call, items);
}

template <typename T, std::size_t Size>
void read(Call& call, T (&items)[Size]) {
  read_fixed(call, items);
}

template <std::size_t Size>
void read(Call& call, char (&text)[Size]) {
  std::strncpy(text, call.in.text().c_str(), Size);
}

template <typename T, std::size_t Size>
void write(Call& call, const T (&items)[Size]) {
  write_items(call, items);
}

template <std::size_t Size>
void write(Call& call, const char (&text)[Size]) {
  write_c_string(call, text, Size);
}

template <typename... Fields>
void read_fields(Call& call, Fields&... fields) {
  call.in.open();
  static_cast<void>(std::initializer_list<int>{(read(call, fields), 0)...});
  call.in.has_more();
}

template <typename... Fields>
void write_fields(Call& call, const Fields&... fields) {
  call.out.mark('(');
  static_cast<void>(std::initializer_list<int>{(write(call, fields), 0)...});
  call.out.mark(')');
}

template <typename First, typename Second>
void read(Call& call, std::pair<First, Second>& pair) {
  read_fields(call, pair.first, pair.second);
}

template <typename First, typename Second>
void write(Call& call, const std::pair<First, Second>& pair) {
  write_fields(call, pair.first, pair.second);
}

template <typename T>
void write_pointee(Call& call, const T* value) {
  value != nullptr ? write_fields(call, *value) : write_fields(call);
}

#if __cplusplus >= 201703L
inline void read(Call& call, std::string_view& value) {
  const std::string text = call.in.text();
  value = {call.exact_copy(text), text.size()};
}

inline void write(Call& call, const std::string_view& value) {
  call.out.text(value.data(), value.size());
}

template <typename T>
void read(Call& call, std::optional<T>& value) {
  const T* read_value = call.pointee<T>();
  value = read_value != nullptr ? std::optional<T>(*read_value) : std::nullopt;
}

template <typename T>
void write(Call& call, const std::optional<T>& value) {
  write_pointee(call, value ? &*value : nullptr);
}
#endif

} // namespace assay_harness

#endif
