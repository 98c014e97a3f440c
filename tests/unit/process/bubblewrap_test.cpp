#include "process/executor.h"
#include "process/sandbox.h"
#include "tests/scratch.h"

namespace assay {
namespace {

TEST(Sandbox, AllowsWritesOnlyInItsMountsAndHasOnlyLoopback) {
  const Sandbox sandbox = Sandbox::detect(ASSAY_BINARY_DIR "/tools/assay_helper");
  if (!sandbox.works()) {
    GTEST_SKIP() << sandbox.why_not();
  }
  const Scratch scratch;
  const fs::path open = scratch.root() / "open";
  fs::create_directory(open);
  Executor executor(sandbox.for_tests({{open, open, true}}));
  const auto run = [&](const std::string& script) {
    return executor.run({.command = {{"sh", "-c", script}, "/", current_environment()}});
  };
  EXPECT_TRUE(run("touch " + (open / "file").string()).succeeded());
  EXPECT_THAT(run("touch " + (scratch.root() / "file").string()).output, HasSubstr("Read-only"));
  EXPECT_THAT(run("cat /proc/net/route | wc -l").output, testing::AnyOf("0\n", "1\n"));
  EXPECT_THAT(run("cat /proc/net/dev").output, HasSubstr("lo:"));
}

} // namespace
} // namespace assay
