// A private copy of a small work copy, in each kind of sandbox.
#pragma once

#include "sandbox/landlock.h"
#include "sandbox/private_copy.h"
#include "support/text.h"
#include "tests/scratch.h"

#include <memory>

namespace assay {

constexpr const char* helper = ASSAY_BINARY_DIR "/tools/assay_helper";

/// 0 is for bubblewrap. The others are the versions of Landlock's ABI that differ in their reach.
inline auto kinds_of_sandbox() {
  return testing::Values(0, 1, 2, 3, 6);
}

inline std::string name_of_kind(const testing::TestParamInfo<int>& kind) {
  return kind.param == 0 ? "bubblewrap" : fmt::format("landlock{}", kind.param);
}

class InSandbox : public testing::TestWithParam<int> {
protected:
  void SetUp() override {
    if (GetParam() > landlock_version() ||
        (GetParam() == 0 && !sandbox.describe().starts_with("bubblewrap"))) {
      GTEST_SKIP() << "this kind of sandbox does not work here";
    }
    ASSERT_TRUE(sandbox.has_broker()) << sandbox.describe();
    write_file(work / "file", "copied");
    write_file(outside / "file", "precious");
    fs::create_directory(outside / "folder");
  }

  std::unique_ptr<PrivateCopy> make_copy(const std::string& name, bool has_placeholders = false) {
    CopySite site =
        prepare_copy_site(work, scratch.root() / "io",
                          fmt::format("{}\n{}\n{}\n", work.string(), helper, SYSTEM_CALLS));
    site.has_placeholders = has_placeholders;
    fs::create_directories(site.io);
    return std::make_unique<PrivateCopy>(sandbox, site, scratch.root() / name, false);
  }

  /// What the script prints. It knows `$WORK`, `$OUTSIDE` and `$CALL`, which is system_calls.c.
  std::string run(Executor& executor, const std::string& script) const {
    Environment environment = current_environment();
    environment.insert({{"WORK", work}, {"OUTSIDE", outside}, {"CALL", SYSTEM_CALLS}});
    environment["LC_ALL"] = "C";
    const ProcessResult result = executor.run(
        {.command = {{"sh", "-c", script}, work, environment}, .limits = {.seconds = 300}});
    return std::string(trim(result.output));
  }

  std::string run(const std::string& script) {
    copy = copy ? std::move(copy) : make_copy("worker");
    return run(copy->executor(), script);
  }

  Scratch scratch;
  const fs::path work = scratch.root() / "work";
  const fs::path outside = scratch.root() / "outside";
  const Sandbox sandbox =
      GetParam() == 0 ? Sandbox::detect(helper) : Sandbox::with_landlock(helper, GetParam());
  std::unique_ptr<PrivateCopy> copy;
};

} // namespace assay
