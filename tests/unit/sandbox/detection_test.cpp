#include "tests/unit/process/complaint.h"
#include "tests/unit/process/surroundings.h"
#include "tests/unit/sandbox/sandboxes.h"

namespace assay {
namespace {

Sandbox detect_with_bwrap(const std::string& script) {
  const Scratch scratch;
  if (!script.empty()) {
    write_script(scratch.root() / "bwrap", script);
  }
  const ScopedVariable path("PATH", scratch.root());
  return Sandbox::detect(helper);
}

TEST(Detection, SaysWhyItIsNotBubblewrap) {
  EXPECT_THAT(detect_with_bwrap("").describe(), HasSubstr("bubblewrap is not installed"));
  const Sandbox sandbox = detect_with_bwrap("echo no namespaces >&2");
  EXPECT_THAT(sandbox.describe(), HasSubstr("bubblewrap does not work here (no namespaces)"));
  EXPECT_EQ(sandbox.confines(), landlock_version() > 0);
}

TEST(Detection, GivesNoLauncherWhereNothingConfines) {
  const Sandbox sandbox = Sandbox::with_landlock(helper, 0);
  EXPECT_THAT(complaint(ExitCode::refused, [&] { sandbox.confined({}); }),
              HasSubstr("'sandbox = false' under [limits]"));
}

TEST(Detection, StartsABareSupervisorForWhoeverAsks) {
  const Sandbox sandbox = Sandbox::off("/helper");
  EXPECT_FALSE(sandbox.confines());
  EXPECT_THAT(sandbox.confined({{"/a", "/b"}}), ElementsAre("/helper", "supervisor"));
  EXPECT_THAT(sandbox.for_plain_build("/a", "/a/b"), ElementsAre("/helper", "supervisor"));
}

} // namespace
} // namespace assay
