#include "build/failing_hooks.h"
#include "tests/scratch.h"

namespace assay {
namespace {

TEST(Blame, FindsTheFileThatALinkerNames) {
  for (const char* complaint :
       {"node.cpp:(.text+0x18): undefined reference to `Node::Node()'",
        "ld: lib.a(node.o): in function `clone':", ">>> referenced by node.cpp"}) {
    const std::string output = fmt::format("Building src/parse.cpp.o\n{}\n", complaint);
    EXPECT_TRUE(is_named_by_linker("src/node.cpp", output)) << complaint;
    EXPECT_FALSE(is_named_by_linker("src/parse.cpp", output)) << complaint;
  }
}

TEST(Blame, BisectsToEachCulpritWhenTheDiagnosticsSayNothing) {
  const std::vector<Hook> hooks(100);
  std::vector<const Hook*> suspects;
  std::ranges::transform(hooks, std::back_inserter(suspects),
                         [](const Hook& hook) { return &hook; });
  const Blamer blamer{[&](const HookSet& without) {
    return Attempt{without.contains(hooks.data()) && without.contains(&hooks[71])};
  }};
  EXPECT_EQ(find_culprits(suspects, blamer), (HookSet{hooks.data(), &hooks[71]}));
  EXPECT_EQ(find_culprits(suspects, {[](const HookSet&) { return Attempt{}; }}), std::nullopt);
}

} // namespace
} // namespace assay
