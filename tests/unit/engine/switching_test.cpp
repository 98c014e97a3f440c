#include "engine/switching.h"
#include "tests/unit/execution/scripts.h"

namespace assay {
namespace {

class Switching : public Scripts {
protected:
  /// Both tests fail, as if by the mutant. Mutant 0 is known to have been killed by the second.
  std::map<std::size_t, std::vector<std::string>> killers(bool matrix) {
    for (const char* name : {"first", "second"}) {
      add(name, fmt::format("put {} 1; exit $(byte 1)", offsetof(AssayHeader, mutant_ran)));
    }
    Probe probe{.batches = set.groups, .group_of = {0, 1}, .is_split = {false, false}};
    probe.points = {{}, {{0, 1}, {0, 1}}, {}};
    probe.before_main.resize(2);
    const SwitchTask known{.mutant = 0, .point = 1, .known = Verdict{.killed_by = {"second"}}};
    std::map<std::size_t, std::vector<std::string>> found;
    decide_switches(workers, {set, probe, limits, {}, matrix}, {{known, {1, 1}, {2, 2}}, {{3, 1}}},
                    [&](std::size_t mutant, const Decision& decision) {
                      found[mutant] = decision.verdict.killed_by;
                    });
    return found;
  }
};

using testing::Pair;

TEST_F(Switching, LearnsFromKnownNeighboursWithinARunOnly) {
  EXPECT_THAT(killers(false), ElementsAre(Pair(1, ElementsAre("second")), Pair(2, IsEmpty()),
                                          Pair(3, ElementsAre("first"))));
}

TEST_F(Switching, FindsEveryKillerForAMatrix) {
  EXPECT_THAT(killers(true).at(3), ElementsAre("first", "second"));
}

} // namespace
} // namespace assay
