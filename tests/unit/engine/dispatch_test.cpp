#include "engine/dispatch.h"
#include "engine/forecast.h"
#include "support/descriptor.h"
#include "tests/unit/engine/simulation.h"

#include <fcntl.h>

#include <numeric>

namespace assay {
namespace {

/// One file with a function from offset 0 to 100, whose statements begin at 10 and at 50.
class Dispatch : public testing::Test {
protected:
  Dispatch() {
    plan.functions["f.c"] = {{{0, 100}, "f"}};
    plan.hooks["f.c"] = {{.span = {10, 10}}, {.span = {50, 50}}};
  }

  PlannedMutant& add(const std::string& function = "f") {
    plan.mutants.push_back(
        {{.id = std::to_string(plan.mutants.size()), .file = "f.c", .function = function}});
    return plan.mutants.back();
  }

  void add_entry(const std::vector<std::uint32_t>& offsets) {
    PlannedMutant& entry = add();
    entry.built_alone_because = "an entry";
    entry.mutant.operator_name = catalog_operator;
    for (const std::uint32_t offset : offsets) {
      entry.mutant.edits.push_back({"f.c", offset, "x"});
    }
  }

  /// Batch 7 runs the first statement, and nothing else is reached.
  Exposures exposures() {
    points.emplace(plan, scratch.root() / "points");
    probe.points.resize(points->size());
    probe.points[points->hooks().at("f.c")[0].point].reached = {7};
    return {plan, *points, probe};
  }

  Mutants all() const {
    Mutants mutants(plan.mutants.size());
    std::iota(mutants.begin(), mutants.end(), 0);
    return mutants;
  }

  /// Every switched mutant gets that status, the last one first.
  Mutants switch_all(Status status, const Verdicts& known = {}) {
    const SwitchDecider decide = [&](const std::vector<SwitchRun>& runs, const DecisionSink& sink) {
      asked = runs;
      for (const SwitchRun& run : runs) {
        for (const SwitchTask& task : SwitchRun(run.rbegin(), run.rend())) {
          if (!task.known) {
            sink(task.mutant, {{status}});
          }
        }
      }
    };
    return decide_with_switches(all(), known, exposures(), decide, log, record);
  }

  void build_all(Status status) {
    const auto decide = [=](const MutantsToBuild& mutants, const DecisionSink& sink) {
      for (const auto& [index, mutant] : mutants) {
        sink(index, {{status}});
      }
    };
    decide_with_builds(all(), exposures(), decide, log, record);
  }

  Scratch scratch;
  Plan plan;
  std::optional<PointTable> points;
  Probe probe;
  Descriptor nowhere{::open("/dev/null", O_WRONLY | O_CLOEXEC)};
  Console console{nowhere.get()};
  RunLog log{console};
  std::vector<SwitchRun> asked;
  std::map<std::size_t, Status> decided;
  DecisionSink record = [this](std::size_t mutant, const Decision& decision) {
    decided[mutant] = decision.verdict.status;
  };
};

TEST_F(Dispatch, AForecastGoesByWhatATestTakesWithoutTheProbe) {
  add();
  const Exposures seen = exposures();
  probe.batches = {{.needs = {.seconds = 10}}};
  probe.group_of = {0};
  probe.is_split = {false};
  probe.points[points->point_of_mutant(0)].infected = {0};
  const Mutants many(1000, 0);
  const double probed = seconds_to_decide(many, seen, {.units = 1});
  probe.unprobed_seconds = {2};
  EXPECT_NEAR(seconds_to_decide(many, seen, {.units = 1}) / probed, 0.2, 0.01);
}

TEST_F(Dispatch, LeavesAMutantWithoutASwitchToABuild) {
  add().built_alone_because = "a constant";
  add().shares_state = true;
  EXPECT_EQ(switch_all(Status::killed), Mutants{0});
  EXPECT_THAT(decided, ElementsAre(std::pair(1U, Status::killed)));
  EXPECT_EQ(asked.at(0).at(0).point, points->point_of_mutant(1));
  EXPECT_TRUE(asked.at(0).at(0).shares_state);
  EXPECT_EQ(log.times().at(0).phase, "mutants");
}

TEST_F(Dispatch, BuildsWhatSurvivesInCodeThatTheCompilerEvaluates) {
  add().runs_at_compile_time = true;
  add().runs_at_compile_time = true;
  add();
  EXPECT_EQ(switch_all(Status::no_coverage), (Mutants{0, 1}));
  EXPECT_EQ(decided.size(), 1U);
  EXPECT_THAT(switch_all(Status::killed), IsEmpty());
}

TEST_F(Dispatch, PassesKnownVerdictsOnOnlyBesideOpenNeighbours) {
  add("done");
  add();
  add();
  add().built_alone_because = "a constant";
  const Verdict kill{Status::killed, Method::shared, {"t"}};
  EXPECT_THAT(switch_all(Status::survived, {{0, kill}, {1, kill}, {3, kill}}), IsEmpty());
  ASSERT_EQ(asked.size(), 1U);
  EXPECT_EQ(asked[0].at(0).known->killed_by, Names{"t"});
  EXPECT_THAT(decided, ElementsAre(std::pair(2U, Status::survived)));
}

TEST_F(Dispatch, StartsNoEngineIfEveryVerdictIsKnown) {
  add();
  add().built_alone_because = "a constant";
  EXPECT_EQ(switch_all(Status::killed, {{0, {Status::survived}}}), Mutants{1});
  EXPECT_THAT(log.times(), IsEmpty());
}

TEST_F(Dispatch, CallsABuiltSurvivorUnreachedOnlyOnEvidence) {
  add(); // Its switch is not reached.
  add().runs_at_compile_time = true;
  add().built_alone_because = "a constant";
  add_entry({20});
  add_entry({60});
  add_entry({60, 20});
  add_entry({60, 200}); // One edit is outside the function.
  build_all(Status::survived);
  for (const auto& [mutant, status] : decided) {
    EXPECT_EQ(status, mutant == 0 || mutant == 4 ? Status::no_coverage : Status::survived)
        << mutant;
  }
  EXPECT_EQ(decided.size(), 7U);
  EXPECT_THAT(*exposures().batches_reaching(5), ElementsAre(7));
  build_all(Status::invalid);
  EXPECT_EQ(decided[0], Status::invalid);
}

TEST_F(Dispatch, GivesAnIgnoredMutantNoSwitch) {
  add().mutant.ignored_because = "logging";
  EXPECT_EQ(exposures().of_switch(0), nullptr);
}

TEST_F(Dispatch, CutsRunsAtTheSamePlacesWhicheverMutantsAreGiven) {
  for (int count = 0; count < 34; ++count) {
    add();
  }
  add("g");
  add("g").mutant.file = "g.c";
  EXPECT_THAT(neighbourhoods(plan, {1, 31, 32, 33, 34, 35}),
              ElementsAre(Mutants{1, 31}, Mutants{32, 33}, Mutants{34}, Mutants{35}));
}

} // namespace
} // namespace assay
