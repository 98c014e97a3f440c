#include "tests/parsers/parsers.h"

#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

/// For ASCII.
std::string as_utf16(const std::string& text, bool is_little_endian) {
  std::string wide = is_little_endian ? "\xFF\xFE" : "\xFE\xFF";
  for (const char letter : text) {
    wide += is_little_endian ? std::string{letter, '\0'} : std::string{'\0', letter};
  }
  return wide;
}

std::map<std::string, std::string> saved_forms_of(const std::string& text) {
  const std::string windows = replace_all(text, "\n", "\r\n");
  return {{"mark", "\xEF\xBB\xBF" + text},
          {"CRLF", windows},
          {"CR", replace_all(text, "\n", "\r")},
          {"UTF-16LE", as_utf16(windows, true)},
          {"UTF-16BE", as_utf16(text, false)},
          {"blank lines", "\n\n" + text + "\n\n"},
          {"trailing spaces", replace_all(text, "\n", "  \n")},
          {"no last line end", text.substr(0, text.size() - 1)}};
}

class Parsers : public testing::TestWithParam<Parser> {
protected:
  static std::vector<fs::path> inputs(const char* prefix) {
    std::vector<fs::path> files;
    const fs::path folder = fs::path(ASSAY_SOURCE_DIR "/tests/parsers/inputs") / GetParam().name;
    for (const auto& entry : fs::directory_iterator(folder)) {
      if (entry.path().filename().native().starts_with(prefix)) {
        files.push_back(entry.path());
      }
    }
    return files;
  }

  std::string read(const std::string& bytes) const {
    scratch.write("in put é", bytes);
    return GetParam().read(scratch.root() / "in put é");
  }

  void expect_an_answer_or_a_message(const std::string& bytes) const {
    try {
      read(bytes);
    } catch (const Error& error) {
      EXPECT_THAT(error.code(), testing::AnyOf(ExitCode::bad_input, ExitCode::refused))
          << error.what();
    }
  }

  Scratch scratch;
};

TEST_P(Parsers, ReadTheSameHoweverItWasSaved) {
  ASSERT_THAT(inputs("sample"), Not(IsEmpty()));
  for (const fs::path& file : inputs("sample")) {
    const std::string expected = read(read_file(file));
    EXPECT_THAT(expected, Not(IsEmpty())) << file;
    for (const auto& [form, bytes] : saved_forms_of(read_file(file))) {
      SCOPED_TRACE(file.string() + ", " + form);
      EXPECT_TRUE(!GetParam().is_saved_by_people || read(bytes) == expected);
    }
  }
}

TEST_P(Parsers, BearWhatTheFuzzerFoundAndWhatIsCutShort) {
  for (const fs::path& file : inputs("")) {
    SCOPED_TRACE(file);
    const std::string text = read_file(file);
    for (std::size_t tenths = 0; tenths <= 10; ++tenths) {
      expect_an_answer_or_a_message(text.substr(0, text.size() * tenths / 10));
    }
  }
}

TEST_P(Parsers, BearDeepNesting) {
  for (const char* start : {"", "a = ", "[", "A: 1, 2\nIF ", "{\"state\": "}) {
    for (const char* level : {"[", "(", "{\"a\":", "{a=", "a.", "NOT ", "<a>", "<testsuite>"}) {
      SCOPED_TRACE(std::string(start) + level);
      const std::string deep = start + replace_all(std::string(100'000, 'x'), "x", level);
      expect_an_answer_or_a_message(deep + (start[0] == '[' ? "a]\n" : "a = 1\n"));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, Parsers,
                         testing::ValuesIn(all_parsers().begin(), all_parsers().end()),
                         [](const auto& one) { return std::string(one.param.name); });

} // namespace
} // namespace assay
