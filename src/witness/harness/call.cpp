#include "call.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>

// Of AddressSanitizer. GCC does not install the header that declares them.
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
extern "C" int __sanitizer_get_ownership(const volatile void* pointer);

namespace assay_harness {

std::size_t allocated_bytes() {
  return __sanitizer_get_current_allocated_bytes();
}

long double Reader::number() {
  char* end = nullptr;
  const long double value = std::strtold(position_ + 1, &end);
  position_ = end + 1;
  return value;
}

std::string Reader::text() {
  char* colon = nullptr;
  const std::size_t size = std::strtoul(position_ + 1, &colon, 10);
  position_ = colon + 1 + size;
  return {colon + 1, size};
}

bool Reader::has_more() {
  const bool is_at_end = *position_ == ')';
  position_ += is_at_end ? 1 : 0;
  return !is_at_end;
}

void Reader::skip() {
  if (is_at_list()) {
    for (open(); has_more();) {
      skip();
    }
  } else if (*position_ == 's') {
    text();
  } else {
    number();
  }
}

void Writer::append(const char* more, std::size_t count) {
  is_full = is_full || count > bytes.size() - size;
  if (!is_full && count > 0) {
    std::memcpy(&bytes[size], more, count);
    size += count;
  }
}

void Writer::number(char form, long double value) {
  std::array<char, 64> digits{};
  const int count = form == 'i' ? std::snprintf(digits.data(), digits.size(), "i%.0Lf ", value)
                                : std::snprintf(digits.data(), digits.size(), "%c%a ", form,
                                                static_cast<double>(value));
  append(digits.data(), static_cast<std::size_t>(count));
}

void Writer::text(const char* text, std::size_t count) {
  std::array<char, 32> head{};
  append(head.data(),
         static_cast<std::size_t>(std::snprintf(head.data(), head.size(), "s%zu:", count)));
  append(text, count);
}

Call::~Call() {
  for (auto one = owned_.rbegin(); one != owned_.rend(); ++one) {
    one->second(one->first);
  }
}

char* Call::exact_copy(const std::string& text) {
  return own(new std::vector<char>(text.c_str(), text.c_str() + text.size() + 1)).data();
}

void Call::copy_back(const char* copy, std::string& text) {
  // A test passes the string itself, whose last byte must stay as it is.
  out.is_full = out.is_full || copy[text.size()] != '\0';
  text.assign(copy, text.size());
}

void* Call::labelled(bool may_be_null) {
  const auto wanted = static_cast<unsigned>(in.number());
  for (std::size_t i = 0; i < object_count_; ++i) {
    if (objects_[i].first == wanted && objects_[i].second != nullptr) {
      return const_cast<void*>(objects_[i].second);
    }
  }
  if (wanted != 0 || !may_be_null) {
    throw NoObject();
  }
  return nullptr;
}

void Call::give_object(const void* object) {
  objects_.at(object_count_++) = {label, object};
  out.number('i', object != nullptr ? 1 : 0);
}

void Call::give_memory(const char* text) {
  if (text != nullptr && allocated_bytes() > allocated_before &&
      __sanitizer_get_ownership(text) != 0) {
    write_fields(*this, text);
    std::free(const_cast<char*>(text));
  } else {
    write(*this, text);
  }
}

void read(Call& call, std::string& value) {
  value = call.in.text();
}

void write(Call& call, const std::string& value) {
  call.out.text(value.data(), value.size());
}

void read(Call& call, std::vector<unsigned char>& value) {
  const std::string text = call.in.text();
  value.assign(text.begin(), text.end());
}

void write(Call& call, const std::vector<unsigned char>& value) {
  call.out.text(reinterpret_cast<const char*>(value.data()), value.size());
}

void read(Call& call, const char*& value) {
  if (call.in.is_at_list()) {
    read_fields(call);
    value = nullptr;
  } else {
    value = call.exact_copy(call.in.text());
  }
}

void write_c_string(Call& call, const char* value, std::size_t room) {
  if (value == nullptr) {
    write_fields(call);
  } else if (room > 0 && std::memchr(value, 0, room) == nullptr) {
    call.out.is_full = true;
  } else {
    call.out.text(value, std::strlen(value));
  }
}

} // namespace assay_harness
