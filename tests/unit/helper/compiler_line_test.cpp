#include "helper/compiler_line.h"
#include "support/text.h"
#include "tests/scratch.h"

#include <tuple>

namespace assay {
namespace {

using Words = std::vector<std::string>;

CompilerLine read(std::string_view line, const fs::path& directory = "/") {
  return read_compiler_line(split_words(line), directory);
}

TEST(SplitWords, FollowsTheShellsQuoting) {
  const std::vector<std::pair<std::string, Words>> cases{
      {"", {}},
      {" a \t bc\nd ", {"a", "bc", "d"}},
      {R"('a b' "c d"e '' f)", {"a b", "c de", "", "f"}},
      {R"("it's" 'a "b"')", {"it's", "a \"b\""}},
      {R"(a\ b \'c \n)", {"a b", "'c", "n"}},
      {R"("\" \\ \$ \` \n")", {R"(" \ $ ` \n)"}},
      {R"('\\ \"' b)", {R"(\\ \")", "b"}},
      {R"(a\)", {R"(a\)"}}};
  for (const auto& [line, words] : cases) {
    EXPECT_EQ(split_words(line), words) << line;
  }
}

TEST(CompilerLine, KnowsSourcesAndHeadersByExtension) {
  for (const char* name : {"a.c", "a.cc", "a.cpp", "a.cxx", "a.c++", "a.cp", "a.C"}) {
    EXPECT_TRUE(is_source_file(name) && !is_header_file(name)) << name;
  }
  for (const char* name : {"a.h", "a.hh", "a.hpp", "a.hxx", "a.h++", "a.H", "a.inl", "a.inc",
                           "a.ipp", "a.tpp", "a.tcc", "a.txx", "a.def"}) {
    EXPECT_TRUE(is_header_file(name) && !is_source_file(name)) << name;
  }
  for (const char* name : {"a.o", "c", "a.c/b"}) {
    EXPECT_FALSE(is_header_file(name) || is_source_file(name)) << name;
  }
}

TEST(CompilerLine, SortsWordsIntoSourcesFlagsAndOutput) {
  const CompilerLine line = read("cc -O2 a.c -include x.c b.o b.cpp -o out");
  EXPECT_EQ(line.sources, (Words{"a.c", "b.cpp"}));
  EXPECT_EQ(line.flags, (Words{"-O2", "-include", "x.c", "b.o"}));
  EXPECT_EQ(line.output, "out");
  EXPECT_EQ(read("cc a.c -oprog").output, "prog");
  EXPECT_TRUE(line.has_flag("-O2"));
  EXPECT_FALSE(line.has_flag("-O"));
  EXPECT_EQ(read("cc a.c -I").flags, Words{"-I"});
}

TEST(CompilerLine, KnowsTheFlagsWhoseValueIsTheNextWord) {
  for (const std::string& flag : split_words(
           "-o -I -D -U -L -l -x -u -z -T -B -e -MF -MT -MQ -MJ -include -imacros -isystem -iquote "
           "-iprefix -idirafter -isysroot -include-pch --sysroot -target -Xlinker -Xclang "
           "-Xassembler -Xpreprocessor -mllvm --param -dumpbase -dumpdir -aux-info")) {
    EXPECT_TRUE(takes_next_word(flag)) << flag;
  }
  EXPECT_FALSE(takes_next_word("-Idir"));
}

TEST(CompilerLine, TellsWhatTheRunDoes) {
  const std::vector<std::tuple<std::string, bool, bool>> cases{
      // The line, whether it only preprocesses, and whether it links.
      {"cc a.c", false, true},     {"cc a.o -MD", false, true},
      {"cc a.h a.c", false, true}, {"cc a.c a.h", false, true},
      {"cc a.h", false, false},    {"cc -c a.c", false, false},
      {"cc -S a.c", false, false}, {"cc -fsyntax-only a.c", false, false},
      {"cc -r a.o", false, false}, {"cc -E a.c", true, false},
      {"cc -M a.c", true, false},  {"cc -MM a.c", true, false}};
  for (const auto& [text, only_preprocesses, links] : cases) {
    const CompilerLine line = read(text);
    EXPECT_TRUE(line.has_inputs) << text;
    EXPECT_EQ(line.only_preprocesses, only_preprocesses) << text;
    EXPECT_EQ(line.links, links) << text;
  }
  EXPECT_FALSE(read("cc --version").has_inputs);
}

TEST(CompilerLine, ExpandsTheResponseFilesThatExist) {
  const Scratch scratch;
  scratch.write("args", "-DA\n'my file.c'");
  const CompilerLine line = read("cc @args @missing xargs", scratch.root());
  EXPECT_EQ(line.sources, Words{"my file.c"});
  EXPECT_EQ(line.flags, (Words{"-DA", "@missing", "xargs"}));
}

TEST(CompilerLine, DropsLaunchersThatAreFollowedByACompiler) {
  const auto dropped = [](const char* line) {
    return join(without_launchers(split_words(line)), " ");
  };
  EXPECT_EQ(dropped("/bin/ccache sccache distcc icecc cc a.c"), "cc a.c");
  EXPECT_EQ(dropped("ccache cc"), "cc");
  EXPECT_EQ(dropped("distcc -c a.c"), "distcc -c a.c");
  EXPECT_EQ(dropped("ccache"), "ccache");
}

} // namespace
} // namespace assay
