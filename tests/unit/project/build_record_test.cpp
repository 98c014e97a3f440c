// What makes a work copy too old to build on.
#include "process/variables.h"
#include "project/build_record.h"
#include "tests/scratch.h"

namespace assay {
namespace {

class Record : public testing::Test {
protected:
  Record() {
    for (const char* name : {"code.c", "joined.c", "table.txt", "notes.txt", "more/one.c"}) {
      scratch.write(name, "1");
    }
    write_file(outside, "1");
    WorkCopy copy = opened();
    copy.sync();
    std::string log = record_of({Use::opened, outside});
    for (const auto& [use, name] : {std::pair(Use::compiled, "code.c"),
                                    {Use::opened, "joined.c"},
                                    {Use::opened, "table.txt"},
                                    {Use::checked, "local.mk"},
                                    {Use::listed, "more"}}) {
      log += record_of({use, copy.source() / name});
    }
    BuildRecord(copy).end_command({.lookups = log});
  }

  WorkCopy opened() {
    inventory = take_inventory(scratch.root());
    return {scratch.root() / ".assay/shared", scratch.root(), inventory, "recipe"};
  }

  bool is_outdated() {
    const WorkCopy copy = opened();
    return BuildRecord(copy).is_outdated();
  }

  bool is_outdated_by(const std::string& name) {
    const std::optional<std::string> before = try_read_file(scratch.root() / name);
    scratch.write(name, "22");
    const bool answer = is_outdated();
    before ? scratch.write(name, *before) : remove_tree(scratch.root() / name);
    return answer;
  }

  Scratch scratch;
  const fs::path outside = scratch.root().parent_path() / "config.h";
  Inventory inventory;
};

TEST_F(Record, StandsAfterAnEditThatOnlyACompilerOrNothingReads) {
  EXPECT_FALSE(is_outdated_by("code.c"));
  EXPECT_FALSE(is_outdated_by("notes.txt"));
  EXPECT_FALSE(is_outdated_by("new.txt"));
}

TEST_F(Record, FallsWithAnythingElseThatTheBuildLookedUp) {
  EXPECT_TRUE(is_outdated_by("joined.c"));
  EXPECT_TRUE(is_outdated_by("table.txt"));
  EXPECT_TRUE(is_outdated_by("local.mk"));
  EXPECT_TRUE(is_outdated_by("more/two.c"));
  ASSERT_FALSE(is_outdated());
  write_file(outside, "22");
  EXPECT_TRUE(is_outdated());
}

TEST_F(Record, FallsWithACommandThatNeverEnded) {
  const WorkCopy copy = opened();
  BuildRecord(copy).begin_command();
  EXPECT_TRUE(is_outdated());
}

TEST_F(Record, FallsWithAnyOtherFileIfTheLookupsAreUnknown) {
  const WorkCopy copy = opened();
  BuildRecord(copy).end_command({});
  EXPECT_TRUE(is_outdated_by("notes.txt"));
}

TEST(Variables, AreNamedOnlyByWholeWords) {
  EXPECT_THAT(variables_named_in("CI_JOB=$LINES MY_TERM TERMINAL", {"CI_JOB", "LINES", "TERM"}),
              ElementsAre("CI_JOB", "LINES"));
}

} // namespace
} // namespace assay
