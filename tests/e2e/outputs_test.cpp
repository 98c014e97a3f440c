// assay never costs the user a file.
#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

class UserFiles : public testing::Test {
protected:
  UserFiles() {
    scratch.write_c_project("return add(2, 0) != 2;");
    scratch.write("model.txt", "A: 1, 2\nB: 1, 2\n");
    scratch.write("../runs/a.jsonl", "{\"state\": \"start\"}\n{\"state\": \"end\"}\n");
    scratch.write("../runs/b.jsonl", "{\"state\": \"start\"}\n{\"state\": \"end\"}\n");
  }

  Scratch scratch;
  /// Each takes the name of a file.
  const std::vector<std::string> writers{"run --json",
                                         "report -o",
                                         "report --format html -o",
                                         "report --format markdown -o",
                                         "report --format lcov -o",
                                         "report --format sarif -o",
                                         "scenario candidates model.txt --format csv -o",
                                         "scenario report model.txt --csv",
                                         "scenario report model.txt --html",
                                         "trace learn ../runs -o",
                                         "trace learn ../runs -o ../model.json --dot"};
};

TEST_F(UserFiles, NoOutputReplacesThemAndEachReplacesItsOwn) {
  ASSERT_EQ(scratch.assay("run && assay scenario run model.txt -- true").status, 0);
  const std::string mine = "{\n  \"schema\": 1,\n  \"mine\": true\n}\n";
  for (const std::string& writer : writers) {
    scratch.write("../out", mine);
    const Ran refused = scratch.assay(writer + " ../out");
    EXPECT_EQ(refused.status, 2) << writer << refused.err;
    EXPECT_EQ(read_file(scratch.root() / "../out"), mine) << writer;
    scratch.write("../out", ""); // As mktemp leaves it.
    EXPECT_EQ(scratch.assay(writer + " ../out").status, 0) << writer;
    EXPECT_EQ(scratch.assay(writer + " ../out").status, 0) << writer;
  }
}

TEST_F(UserFiles, AnOutputForProgramsIsKnownInANewCheckout) {
  const std::string all = "run --json ../a && for format in html junit stryker sarif; do "
                          "assay report --format $format -o ../$format || exit; done";
  ASSERT_EQ(scratch.assay(all).status, 0);
  scratch.write_c_project("return add(2, 3) != 5;");
  const Ran again = scratch.shell("rm -r .assay && for file in a html junit stryker sarif; do "
                                  "cat ../$file >copy && mv copy ../$file; done && assay " +
                                  all);
  EXPECT_EQ(again.status, 0) << again.err;
}

TEST_F(UserFiles, AnOutputThatSomeoneHasAddedToIsTheirs) {
  const std::string report = "run && assay report --format markdown -o ../notes";
  ASSERT_EQ(scratch.assay(report).status, 0);
  EXPECT_THAT(scratch.shell("echo Mine >>../notes && rm -r .assay && assay " + report).err,
              HasSubstr("holds something that assay did not write"));
}

TEST_F(UserFiles, TheStateFolderMayLieElsewhere) {
  ASSERT_EQ(scratch.shell("mkdir ../state && ln -s ../state .assay").status, 0);
  EXPECT_EQ(mutant_with(scratch.json("run"), "+", "-")["status"], "survived");
}

TEST_F(UserFiles, AnOutputIsWholeOrAsItWas) {
  ASSERT_EQ(scratch.assay("run && assay report --format html -o ../out").status, 0);
  const std::string before = read_file(scratch.root() / "../out");
  // The limit on a file's size stands for a full disk, and its signal for `kill -9`.
  for (const char* signal : {"trap '' XFSZ;", ""}) {
    const Ran ran = scratch.shell(
        fmt::format("echo $(seq 9999) | sed 's/ /, /g; s/^/A: /' >model.txt; {} ulimit -f 8; "
                    "assay scenario candidates model.txt --strength 1 --format json -o ../out",
                    signal));
    EXPECT_NE(ran.status, 0);
    EXPECT_EQ(read_file(scratch.root() / "../out"), before);
    EXPECT_EQ(scratch.shell("ls -A .. | grep draft").out, "");
  }
  EXPECT_EQ(
      scratch.shell("echo first >../log; assay report -o /dev/stdout >>../log; head -1 ../log").out,
      "first\n");
}

TEST_F(UserFiles, WhatCannotBeMadeAgainLeavesTheStateFolder) {
  const std::string head = "{\"assay_ledger\":1}\n";
  const std::string old = R"({"campaign":{"name":"one","argv":["false"]}})"
                          "\n{\"cause\":\"it exited with status 1\",\"input_hex\":\"61\"}\n";
  const std::string newer = "{\"cause\":\"it exited with status 1\",\"input_hex\":\"62\"}\n";
  scratch.write(".assay/fuzz/one.jsonl", head + old);
  scratch.write(".assay/fuzz/two.jsonl", head + old);
  scratch.write("assay-fuzz/two.jsonl", head + newer);
  scratch.write(".assay/replaced/1234-mine.cpp", "TEST(Mine, Holds) {}\n");
  EXPECT_THAT(scratch.assay("list").err,
              HasSubstr("Moved .assay/fuzz/one.jsonl to assay-fuzz/one.jsonl"));
  EXPECT_EQ(read_file(scratch.root() / ".assay/fuzz/one.jsonl"), head + old);
  fs::remove_all(scratch.root() / ".assay");
  EXPECT_EQ(read_file(scratch.root() / "assay-fuzz/one.jsonl"), head + old);
  EXPECT_EQ(read_file(scratch.root() / "assay-fuzz/two.jsonl"), head + newer + old);
  EXPECT_EQ(read_file(scratch.root() / "assay-replaced/1234-mine.cpp"), "TEST(Mine, Holds) {}\n");
  EXPECT_THAT(scratch.assay("fuzz replay").out, HasSubstr("1 still failing"));
}

TEST_F(UserFiles, TooLittleRoomIsFoundBeforeTheCopyBegins) {
  if (scratch.shell("unshare -Urm mount -t tmpfs none .").status != 0) {
    GTEST_SKIP() << "this user cannot mount a small file system";
  }
  scratch.write("data", std::string(30 << 20, 'x'));
  const Ran ran = scratch.shell(
      "mkdir .assay && unshare -Urm sh -c 'mount -t tmpfs -o size=80m none .assay && assay run'");
  EXPECT_EQ(ran.status, 4);
  EXPECT_THAT(ran.err, HasSubstr("too little room for a copy of the"));
}

} // namespace
} // namespace assay
