// An installation, used from outside the checkout.
#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

class Installed : public testing::Test {
protected:
  void SetUp() override {
    const Ran ran = scratch.shell("cmake --install '" ASSAY_BINARY_DIR "' --prefix ../first && "
                                  "mv ../first '../moved é'");
    ASSERT_EQ(ran.status, 0) << ran.err;
    scratch.environment["PREFIX"] = scratch.root().parent_path() / "moved é";
    scratch.write_c_project("return add(2, 0) != 2;");
  }

  Scratch scratch;
};

TEST_F(Installed, RunsAfterItIsMoved) {
  EXPECT_THAT(scratch.shell("\"$PREFIX/bin/assay\" run").out, HasSubstr("1 killed, 1 survived"));
}

TEST_F(Installed, GivesCMakeATarget) {
  fs::remove(scratch.root() / "assay.toml");
  scratch.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
      project(sum C)
      enable_testing()
      add_executable(unit code.c test.c)
      add_test(NAME unit COMMAND unit)
      find_package(assay 0.1 REQUIRED)
      assay_add_mutation_target(lenient MIN_SCORE 50 ARGS --jobs 1)
      assay_add_mutation_target(strict MIN_SCORE 51 HTML page.html))");
  ASSERT_EQ(scratch.shell("cmake -B build -DCMAKE_PREFIX_PATH=\"$PREFIX\"").status, 0);
  const Ran lenient = scratch.shell("cmake --build build -j 2 --target lenient");
  EXPECT_EQ(lenient.status, 0) << lenient.err;
  EXPECT_THAT(lenient.out, HasSubstr("1 killed, 1 survived"));
  EXPECT_NE(scratch.shell("cmake --build build --target strict").status, 0);
  EXPECT_TRUE(fs::exists(scratch.root() / "build/page.html"));
}

TEST_F(Installed, HasAManPage) {
  const Ran page = scratch.shell("MANWIDTH=200 man --warnings -M \"$PREFIX/share/man\" assay");
  EXPECT_EQ(page.err, "");
  EXPECT_THAT(page.out, testing::AllOf(HasSubstr("assay trace learn --effects 'book_*,cancel_*'"),
                                       HasSubstr("-o, --output FILE"), HasSubstr("-C DIR")));
}

TEST_F(Installed, CompletesInBash) {
  scratch.write("complete.sh", R"(source "$PREFIX/share/bash-completion/completions/assay"
      COMP_WORDS=(assay "$@") COMP_CWORD=$#
      _assay
      echo -n "${COMPREPLY[*]}")");
  const auto offered = [&](const std::string& words) {
    return scratch.shell("bash complete.sh " + words).out;
  };
  EXPECT_EQ(offered("tr"), "trace triage");
  EXPECT_EQ(offered("-C trace catalog c"), "check");
  EXPECT_EQ(offered("run --min-s"), "--min-score");
  EXPECT_EQ(offered("report --format s"), "sarif sonar-coverage sonar-issues stryker");
  EXPECT_EQ(offered("run --engine ="), "fast rebuild");
  EXPECT_EQ(offered("report -o ''"), "");
  EXPECT_EQ(offered("fuzz -- ./parser --se"), "");
}

TEST_F(Installed, CompletesInZsh) {
  // Types a line with tabs in it into a real shell, which then prints what the line has become.
  scratch.write("complete.zsh", R"(zmodload zsh/zpty
      zpty shell zsh -f -i
      zpty -w shell 'fpath+=("$PREFIX/share/zsh/site-functions"); autoload compinit; compinit -uD'
      zpty -w shell 'show() { BUFFER="echo ${(q)BUFFER} >line; exit"; zle accept-line }'
      zpty -w shell 'zle -N show; bindkey ^G show; echo rea""dy'
      zpty -r shell line '*ready*'
      zpty -w -n shell $'assay repo\t--form\tsar\t--format=stry\t-o code.\t\C-g'
      zpty -r shell >/dev/null)");
  scratch.shell("TERM=xterm timeout 100 zsh complete.zsh");
  EXPECT_EQ(trim(read_file(scratch.root() / "line")),
            "assay report --format sarif --format=stryker -o code.c");
}

} // namespace
} // namespace assay
