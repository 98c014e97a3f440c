// The inventory of a project's files, and the copy that is made from it.
#include "helper/compiler_line.h"
#include "project/work_copy.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"
#include "tests/unit/process/surroundings.h"

#include <sys/stat.h>

namespace assay {
namespace {

using Words = std::vector<std::string>;
using Kind = ProjectFile::Kind;

constexpr std::int64_t long_ago = 5'000'000'000;

class Files : public testing::Test {
protected:
  Words names() const {
    Words found;
    for (const auto& [name, file] : take_inventory(root)) {
      found.push_back(name);
    }
    return found;
  }

  /// As a new run would.
  WorkCopy open(const std::string& recipe = "recipe") {
    inventory = take_inventory(root);
    return {root / ".assay/copy", root, inventory, recipe};
  }

  WorkCopy synced() {
    WorkCopy copy = open();
    copy.sync();
    return copy;
  }

  Scratch scratch{"apps/project"};
  const fs::path root = scratch.root();
  Inventory inventory;
};

TEST(BuildFiles, AreKnownByName) {
  for (const std::string& name :
       split_words("CMakeLists.txt a.cmake CMakePresets.json CMakeUserPresets.json meson.build "
                   "meson_options.txt meson.options Makefile Makefile.in makefile GNUmakefile a.mk "
                   "a.am a.ac configure a.ninja SConstruct build-all.sh")) {
    EXPECT_TRUE(is_build_file(fs::path("sub") / name)) << name;
  }
  EXPECT_FALSE(is_build_file("run.sh"));
}

TEST_F(Files, LeaveOutBuildsVersionControlAndPipes) {
  for (const char* name :
       {".assay/a", ".git/a", ".hg/a", ".svn/a", "CMakeFiles/a", "b1/CMakeCache.txt",
        "b2/meson-private/a", "b3/CACHEDIR.TAG", "src/CMakeCache.txt", "src/CMakeLists.txt"}) {
    scratch.write(name, "");
  }
  ASSERT_EQ(mkfifo((root / "pipe").c_str(), 0600), 0);
  EXPECT_EQ(names(), (Words{"src", "src/CMakeLists.txt"}));
}

TEST_F(Files, KeepTheTextOnlyOfCode) {
  for (const char* name : {"src/a.c", "a.h", "notes"}) {
    scratch.write(name, "text");
  }
  inventory = take_inventory(root);
  EXPECT_EQ(inventory.at("src").kind, Kind::folder);
  EXPECT_EQ(inventory.at("src/a.c").content, "text");
  EXPECT_TRUE(inventory.at("a.h").is_code);
  EXPECT_FALSE(inventory.at("notes").is_code);
  EXPECT_EQ(inventory.at("notes").content, "");
}

TEST_F(Files, AreVersionedByContentAndModeButLargeDataByTime) {
  scratch.write("data", std::string(1 << 20, 'a'));
  scratch.write("large", std::string((1 << 20) + 1, 'a'));
  scratch.write("large.c", std::string((1 << 20) + 1, 'a'));
  scratch.write("script", "");
  synced();
  for (const char* name : {"data", "large", "large.c"}) {
    set_modified(root / name, long_ago);
  }
  fs::permissions(root / "script", fs::perms::owner_all);
  EXPECT_EQ(open().differences(), (Words{"large", "script"}));
}

TEST_F(Files, HaveLinksThatLeadIntoTheCopyOrToWhereTheyLed) {
  scratch.write("src/a.c", "");
  scratch.write("../outside", "");
  fs::create_symlink(root / "src/a.c", root / "src/inner");
  fs::create_symlink("../outside", root / "outer");
  fs::create_symlink("loop", root / "loop");
  const WorkCopy copy = synced();
  EXPECT_EQ(fs::read_symlink(copy.source() / "src/inner"), "a.c");
  EXPECT_EQ(fs::read_symlink(copy.source() / "outer"), root.parent_path() / "outside");
  EXPECT_EQ(fs::read_symlink(copy.source() / "loop"), "loop");
  fs::remove(root / "outer");
  fs::create_symlink("src", root / "outer");
  EXPECT_EQ(open().differences(), Words{"outer"});
}

TEST_F(Files, TakeInTheNeighboursThatBuildFilesAndIncludesName) {
  for (const char* name : {"../a/x", "../b/deep/x.h", "../b/y", "../c/x", "../d/x", "../no/x"}) {
    scratch.write(name, "");
  }
  scratch.write("Makefile", "X = $(../a) ../missing ../project/m.c ../c\n  # ../no\nY = ../\n");
  scratch.write("m.c", " #include \"../b/deep/x.h\"\nopen(\"../no/x\");\n");
  scratch.write("../c/Makefile", "include ../d/x ../c ../a\n");
  scratch.write("notes", "../no\n");
  EXPECT_EQ(names(), split_words("../a ../a/x ../b ../b/deep ../b/deep/x.h ../b/y ../c "
                                 "../c/Makefile ../c/x ../d ../d/x Makefile m.c notes"));
}

TEST_F(Files, AreCopiedDeepEnoughForEachNeighbour) {
  EXPECT_EQ(open().source(), root / ".assay/copy/tree/project");
  scratch.write("../../common/a.c", "far");
  scratch.write("../near.c", "");
  scratch.write("Makefile", "../../common ../near.c");
  const WorkCopy copy = synced();
  EXPECT_EQ(copy.source().lexically_relative(root / ".assay/copy/tree"),
            root.lexically_relative(root.parent_path().parent_path().parent_path()));
  EXPECT_EQ(read_file(copy.source() / "../../common/a.c"), "far");
  EXPECT_EQ(copy.build(), root / ".assay/copy/build");
}

TEST_F(Files, AreFollowedByTheCopyWhichLeavesTheUnchangedAlone) {
  for (const char* name : {"kept.c", "gone.c", "changed.c", "lost", "turned"}) {
    scratch.write(name, "1");
    set_modified(root / name, long_ago);
  }
  fs::create_directory(root / "empty");
  const fs::path source = synced().source();
  fs::remove(root / "gone.c");
  fs::remove(root / "turned");
  fs::remove(source / "lost");
  scratch.write("turned/new", "");
  scratch.write("changed.c", "2");
  set_modified(root / "changed.c", long_ago);
  EXPECT_EQ(open().differences(), (Words{"gone.c", "changed.c", "lost", "turned", "turned/new"}));
  EXPECT_THAT(synced().differences(), IsEmpty());
  EXPECT_EQ(stamp_of(source / "kept.c")->modified, long_ago);
  EXPECT_GT(stamp_of(source / "changed.c")->modified, long_ago);
  EXPECT_EQ(read_file(source / "changed.c"), "2");
  EXPECT_EQ(read_file(source / "lost"), "1");
  EXPECT_FALSE(fs::exists(source / "gone.c"));
  EXPECT_TRUE(fs::is_directory(source / "empty"));
}

TEST_F(Files, AreCopiedAsTheyWereListedWithTheirModesButWritable) {
  scratch.write("a.c", "listed");
  scratch.write("notes", "text");
  fs::permissions(root / "a.c", static_cast<fs::perms>(0555));
  WorkCopy copy = open();
  scratch.write("a.c", "edited since");
  copy.sync();
  EXPECT_EQ(read_file(copy.source() / "a.c"), "listed");
  EXPECT_EQ(stamp_of(copy.source() / "a.c")->mode & 07777, 0755U);
  EXPECT_EQ(copy.original_text("a.c"), "listed");
  EXPECT_EQ(copy.original_text("notes"), "text");
}

TEST_F(Files, ThatTheUsersBuildMadeAreBackdated) {
  const std::map<std::string, std::string> made{
      {"program", "\177ELF.."}, {"lib.a", "!<arch>"}, {"a.lo", ""}, {"a.la", ""}};
  for (const auto& [name, content] : made) {
    scratch.write(name, content);
  }
  const WorkCopy copy = synced();
  for (const auto& [name, content] : made) {
    EXPECT_EQ(stamp_of(copy.source() / name)->modified, 1'000'000'000) << name;
  }
}

TEST_F(Files, AreToldFromFolders) {
  scratch.write("src/a.c", "");
  const WorkCopy copy = open();
  EXPECT_TRUE(copy.has("src") && copy.has_file("src/a.c"));
  EXPECT_FALSE(copy.has_file("src") || copy.has("b.c") || copy.has_file("b.c"));
}

TEST_F(Files, StayConfiguredUntilOneChanges) {
  EXPECT_TRUE(fs::is_directory(synced().source()));
  EXPECT_FALSE(open().is_configured());
  synced().mark_configured();
  EXPECT_TRUE(synced().is_configured());
  scratch.write("a.c", "");
  EXPECT_FALSE(synced().is_configured());
  EXPECT_FALSE(open().is_configured());
}

TEST_F(Files, AreNotTakenForConfiguredAfterAnInterruptedSync) {
  synced().mark_configured();
  scratch.write("a.c", "");
  WorkCopy copy = open();
  {
    const PendingInterrupt interrupt;
    EXPECT_NE(complaint(ExitCode::interrupted, [&] { copy.sync(); }), "");
    EXPECT_NE(complaint(ExitCode::interrupted, [&] { take_inventory(root); }), "");
  }
  EXPECT_FALSE(open().is_configured());
}

TEST_F(Files, AreDiscardedOnRequestOrUnderAnotherRecipe) {
  scratch.write("a.c", "");
  WorkCopy copy = synced();
  copy.mark_configured();
  copy.show({{"a.c", "mutant"}});
  copy.discard();
  EXPECT_FALSE(fs::exists(copy.folder()));
  EXPECT_FALSE(copy.is_configured());
  EXPECT_THAT(copy.altered(), IsEmpty());
  set_modified(root / "a.c", long_ago);
  inventory = take_inventory(root);
  copy.sync();
  EXPECT_EQ(stamp_of(copy.source() / "a.c")->modified, long_ago);
  EXPECT_FALSE(fs::exists(open("other").folder()));
}

TEST_F(Files, ShowOtherTextAndAreRestoredEvenByALaterRun) {
  scratch.write("a.c", "a");
  scratch.write("b.c", "b");
  WorkCopy copy = synced();
  EXPECT_EQ(copy.show({{"a.c", "A"}, {"b.c", "b"}}), Words{"a.c"});
  EXPECT_EQ(read_file(copy.source() / "a.c"), "A");
  WorkCopy later = synced();
  EXPECT_THAT(later.altered(), ElementsAre("a.c", "b.c"));
  EXPECT_EQ(later.show({{"b.c", "B"}}), (Words{"a.c", "b.c"}));
  EXPECT_EQ(read_file(copy.source() / "a.c"), "a");
  EXPECT_THAT(open().altered(), ElementsAre("b.c"));
  scratch.write("b.c", "edited");
  EXPECT_THAT(synced().altered(), IsEmpty());
}

} // namespace
} // namespace assay
