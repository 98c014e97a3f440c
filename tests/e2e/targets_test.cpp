// One project, built for this machine and for three ARM targets.
#include "tests/scratch.h"

namespace assay {
namespace {

/// By place and edit.
using Verdicts = std::map<std::string, std::string>;

Verdicts verdicts_with(const std::string& settings, const std::string& other_build_file) {
  const Scratch scratch;
  scratch.copy("tests/targets");
  fs::remove(scratch.root() / other_build_file);
  scratch.write("assay.toml", "sources = ['code.c']\n[build]\n" + settings);
  const Json result = scratch.json("run");
  EXPECT_THAT(result["warnings"], IsEmpty());
  Verdicts verdicts{{"lines", result["coverage"]["lines"].dump()}};
  for (const Json& mutant : result["mutants"]) {
    const Json& edit = mutant["edits"][0];
    EXPECT_NE(mutant["method"], "build") << mutant;
    verdicts[fmt::format("{}: {} -> {}", mutant.value("line", 0), edit.value("original", ""),
                         edit.value("replacement", ""))] = mutant["status"];
  }
  return verdicts;
}

TEST(Targets, GiveTheVerdictsOfThisMachineButWhereTheyDiffer) {
#ifndef __x86_64__
  GTEST_SKIP() << "the differences are those from x86-64";
#endif
  const Verdicts native = verdicts_with("", "meson.build");
  for (const char* status : {"killed", "timeout", "survived", "no_coverage"}) {
    EXPECT_THAT(native, Contains(testing::Pair(testing::_, status)));
  }
  const auto differ = [](Verdicts& verdicts, const std::string& edit, const char* status) {
    EXPECT_NE(std::exchange(verdicts.at(edit), status), status) << edit;
  };
  Verdicts wide = native;
  differ(wide, "21: byte > 127 -> 0", "survived");
  differ(wide, "21: 127 -> 128", "survived");
  EXPECT_EQ(verdicts_with("cmake_args = ['--toolchain', 'aarch64.cmake']", "meson.build"), wide);
  Verdicts narrow = wide;
  differ(narrow, "26: size > 0xffffffffULL -> 0", "equivalent");
  differ(narrow, "26: 0xffffffffULL -> 0x100000000ULL", "equivalent");
  EXPECT_EQ(verdicts_with("meson_args = ['--cross-file', 'armhf.ini']", "CMakeLists.txt"), narrow);
  EXPECT_EQ(verdicts_with(R"(command = """arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -nostdlib \
  -T board.ld -o unit.elf code.c test.c board.c"""
[[suite]]
command = "qemu-system-arm -M mps2-an385 -nographic -semihosting -kernel unit.elf"
)",
                          "meson.build"),
            narrow);
}

} // namespace
} // namespace assay
