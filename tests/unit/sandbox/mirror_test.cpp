#include "sandbox/mirror.h"
#include "tests/scratch.h"

namespace assay {
namespace {

TEST(Mirror, UndoesWritesDeletionsAndNewFiles) {
  const Scratch scratch;
  scratch.write("master/data/a", "1");
  scratch.write("master/b", "2");
  Mirror mirror(scratch.root() / "master", scratch.root() / "copy", true);
  for (int round = 0; round < 2; ++round) { // The second shows that a restored folder is watched.
    scratch.shell("cd copy; cat data/a; printf 3 >b; touch -r ../master/b b; rm -r data; mkdir -p "
                  "new/deep; chmod 0 new");
    mirror.restore();
    EXPECT_EQ(scratch.shell("diff -r master copy").status, 0);
  }
  EXPECT_THAT(mirror.take_reads(), Contains("data/a"));
}

TEST(Mirror, NamesAllThatIsLeftInANewFolder) {
  const Scratch scratch;
  scratch.write("master/a", "1");
  Mirror mirror(scratch.root() / "master", scratch.root() / "copy", false);
  scratch.shell("cd copy; mkdir -p new/deep; touch new/deep/b; ln -s deep new/link");
  mirror.restore();
  EXPECT_EQ(mirror.take_leftovers(),
            (std::set<std::string>{"new/", "new/deep/", "new/deep/b", "new/link"}));
}

} // namespace
} // namespace assay
