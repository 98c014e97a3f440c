#include "support/descriptor.h"
#include "support/file_lock.h"
#include "support/files.h"
#include "support/output_file.h"
#include "tests/scratch.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <optional>
#include <thread>

namespace assay {
namespace {

class Files : public testing::Test {
protected:
  Scratch scratch;
  fs::path root = scratch.root();
  fs::path file = root / "file";
  fs::path link = root / "link";
};

auto cannot(std::string_view action, const fs::path& path, std::string_view cause) {
  return testing::ThrowsMessage<Error>(
      testing::Eq(fmt::format("cannot {} {}: {}", action, path.string(), cause)));
}

bool is_open(int descriptor) {
  return fcntl(descriptor, F_GETFD) != -1;
}

TEST_F(Files, AreReadWholeFromFoldersThatWritingMade) {
  for (const std::size_t size : {0, 1, 200'000}) {
    write_file(root / "a/b/c", std::string(size, 'x'));
    EXPECT_TRUE(read_file(root / "a/b/c") == std::string(size, 'x')) << size;
  }
}

TEST_F(Files, SayWhyTheyCannotBeRead) {
  EXPECT_EQ(try_read_file(file), std::nullopt);
  EXPECT_THAT([&] { read_file(file); }, cannot("read", file, "No such file or directory"));
  EXPECT_THAT([&] { read_file(root); }, cannot("read", root, "Is a directory"));
}

TEST_F(Files, KeepTheirPermissionsWhenReplaced) {
  write_file(file, "old");
  fs::permissions(file, fs::perms(0750));
  write_file(file, "new");
  EXPECT_EQ(stamp_of(file)->mode, S_IFREG | 0750U);
  EXPECT_EQ(read_file(file), "new");
}

TEST_F(Files, ThatReplaceALinkTakeOnlyTheUsualPermissions) {
  write_file(file, "old");
  fs::create_symlink(file, link);
  const mode_t mask = umask(0);
  write_file(link, "new");
  umask(mask);
  EXPECT_EQ(stamp_of(link)->mode, S_IFREG | 0666U);
  EXPECT_EQ(read_file(file), "old");
}

TEST_F(Files, LeaveNoDraftAfterAFailedWrite) {
  fs::create_directory(file);
  EXPECT_THAT([&] { write_file(file, "x"); }, cannot("write", file, "Is a directory"));
  fs::remove(file);
  EXPECT_TRUE(fs::is_empty(root));
}

TEST_F(Files, AreUpdatedOnlyIfTheyDiffer) {
  EXPECT_TRUE(update_file(file, "a"));
  set_modified(file, 5'000'000'000);
  EXPECT_FALSE(update_file(file, "a"));
  EXPECT_EQ(stamp_of(file)->modified, 5'000'000'000);
  EXPECT_TRUE(update_file(file, "b"));
  EXPECT_EQ(read_file(file), "b");
}

TEST_F(Files, OutputGoesThroughALink) {
  write_file(file, "longer");
  fs::create_symlink(file, link);
  write_output(link, "new");
  EXPECT_EQ(read_file(file), "new");
  EXPECT_THAT([&] { write_output(root, ""); }, cannot("write", root, "Is a directory"));
}

TEST_F(Files, AWriteThatIsNotTakenIsNoticed) {
  write_file(file, "");
  const Descriptor read_only(::open(file.c_str(), O_RDONLY));
  EXPECT_FALSE(write_all(read_only.get(), "x"));
  EXPECT_TRUE(write_all(read_only.get(), ""));
}

TEST_F(Files, ATreeIsRemovedWithoutFollowingLinks) {
  scratch.write("kept/a", "a");
  scratch.write("tree/locked/b", "b");
  fs::create_symlink(root / "kept", root / "tree/link");
  fs::permissions(root / "tree/locked", fs::perms::none);
  remove_tree(root / "tree");
  remove_tree(root / "missing");
  EXPECT_FALSE(fs::exists(root / "tree"));
  EXPECT_EQ(read_file(root / "kept/a"), "a");
}

TEST_F(Files, AStampIsOfTheLinkItself) {
  EXPECT_FALSE(stamp_of(file));
  write_file(file, "abc");
  fs::permissions(file, fs::perms(0600));
  fs::create_symlink("file", link);
  set_modified(file, 7'000'000'123);
  set_modified(link, -1);
  EXPECT_EQ(stamp_of(file), (FileStamp{3, 7'000'000'123, S_IFREG | 0600}));
  EXPECT_EQ(stamp_of(link), (FileStamp{4, 0, S_IFLNK | 0777}));
}

TEST_F(Files, TouchingMakesAnOldFileNewer) {
  EXPECT_THAT([&] { touch(file); }, cannot("set the time of", file, "No such file or directory"));
  write_file(file, "");
  set_modified(file, 1'000'000'000);
  touch(file);
  EXPECT_GT(stamp_of(file)->modified, 1'000'000'000);
}

TEST_F(Files, ThePathGivesTheFirstExecutableFile) {
  for (const char* name : {"plain/tool", "folder/tool/x", "first/tool", "second/tool"}) {
    scratch.write(name, "");
  }
  fs::permissions(root / "first/tool", fs::perms::owner_all);
  fs::permissions(root / "second/tool", fs::perms::owner_all);
  const std::string path = fmt::format("{0}/plain:{0}/folder:{0}/first:{0}/second", root.string());
  EXPECT_EQ(find_on_path("tool", path), root / "first/tool");
  EXPECT_EQ(find_on_path("other", path), std::nullopt);
}

TEST(Paths, AreMadeRelativeByTheirNames) {
  EXPECT_EQ(relative_inside("/p/x/../src/a.c", "/p"), "src/a.c");
  EXPECT_EQ(relative_inside("/p/..a", "/p"), "..a");
  for (const char* outside : {"/p/../q/a.c", "/pq/a.c", "a.c"}) {
    EXPECT_EQ(relative_inside(outside, "/p"), std::nullopt) << outside;
  }
  EXPECT_EQ(relative_to("/p/./../q/a.c", "/p"), "../q/a.c");
}

TEST_F(Files, ADescriptorIsClosedByItsLastOwner) {
  const int number = ::open(root.c_str(), O_RDONLY);
  {
    Descriptor last;
    EXPECT_FALSE(last);
    EXPECT_EQ(last.get(), -1);
    {
      Descriptor first(number);
      last = Descriptor(std::move(first));
    }
    EXPECT_TRUE(last);
    EXPECT_EQ(last.get(), number);
    EXPECT_TRUE(is_open(number));
  }
  EXPECT_FALSE(is_open(number));
}

TEST_F(Files, AClosedDescriptorIsEmpty) {
  Descriptor folder(::open(root.c_str(), O_RDONLY));
  folder.close();
  EXPECT_EQ(folder.get(), -1);
}

TEST_F(Files, ALockNamesItsHolderToWhoeverWaits) {
  write_file(file, "an earlier holder with a long name");
  std::optional<FileLock> holder;
  holder.emplace(file, [](const std::string&) { ADD_FAILURE() << "the lock is free"; });
  const auto give_up = [](const std::string& id) { throw refusal("held by {}", id); };
  EXPECT_THAT([&] { const FileLock second(file, give_up); },
              testing::ThrowsMessage<Error>(testing::Eq(fmt::format("held by {}", getpid()))));
  holder.reset();
  EXPECT_NO_THROW(holder.emplace(file, give_up));
}

TEST_F(Files, ALockIsWaitedForWithOneNotice) {
  std::optional<FileLock> holder(std::in_place, file, nullptr);
  int notices = 0;
  const std::jthread letting_go([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    holder.reset();
  });
  const FileLock second(file, [&](const std::string&) { ++notices; });
  EXPECT_LE(notices, 1);
  EXPECT_EQ(read_file(file), std::to_string(getpid()));
}

TEST_F(Files, ALockMakesItsFileButNoFolder) {
  const FileLock lock(file, {});
  EXPECT_EQ(read_file(file), std::to_string(getpid()));
  EXPECT_THAT([&] { const FileLock other(root / "no/lock", {}); },
              cannot("open", root / "no/lock", "No such file or directory"));
}

} // namespace
} // namespace assay
