#include "frameworks/framework.h"

#include <algorithm>
#include <array>

namespace assay {

const Framework* detect_framework(std::string_view binary, const Arguments& argv) {
  // A program may hold the strings of another framework as mere data.
  const auto is_googletests = [](const std::string& word) { return word.starts_with("--gtest_"); };
  if (std::ranges::any_of(argv, is_googletests) && frameworks::googletest.is_in(binary)) {
    return &frameworks::googletest;
  }
  for (const Framework* framework : all_frameworks()) {
    if (framework->is_in != nullptr && framework->is_in(binary)) {
      return framework;
    }
  }
  return nullptr;
}

std::span<const Framework* const> all_frameworks() {
  // Programs of the others may link GoogleTest for the sake of GoogleMock. Those after it are often
  // linked only for their helpers.
  static constexpr std::array all{
      &frameworks::catch2_v2,  &frameworks::catch2_v3, &frameworks::doctest,
      &frameworks::boost_test, &frameworks::cpputest,  &frameworks::googletest,
      &frameworks::criterion,  &frameworks::qt_test,   &frameworks::cmocka,
      &frameworks::check,      &frameworks::unity,     &frameworks::pytest,
      &frameworks::unittest};
  return all;
}

std::span<const ResultReader* const> result_readers() {
  static constexpr std::array all{&frameworks::automake, &frameworks::unity_output,
                                  &frameworks::bracketed, &frameworks::tap, &frameworks::junit};
  return all;
}

OwnArguments keep_all_arguments(const Arguments& given) {
  return {.kept = given};
}

Arguments take_values(Arguments& arguments, std::initializer_list<std::string_view> flags) {
  Arguments values;
  Arguments rest;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::size_t equals = arguments[i].find('=');
    if (std::ranges::find(flags, arguments[i].substr(0, equals)) == flags.end()) {
      rest.push_back(arguments[i]);
    } else if (equals != std::string::npos) {
      values.push_back(arguments[i].substr(equals + 1));
    } else if (i + 1 < arguments.size()) {
      values.push_back(arguments[++i]);
    }
  }
  arguments = std::move(rest);
  return values;
}

std::string comma_list(const std::vector<std::string>& names, std::string_view special) {
  std::string list;
  for (const std::string& name : names) {
    list += list.empty() ? "" : ",";
    for (const char letter : name) {
      if (letter == ',' || letter == '\\' || special.find(letter) != std::string_view::npos) {
        list += '\\';
      }
      list += letter;
    }
  }
  return list;
}

std::string without_backslashes(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    plain += text[i] == '\\' && i + 1 < text.size() ? text[++i] : text[i];
  }
  return plain;
}

} // namespace assay
