#include "engine/matrix.h"
#include "tests/unit/engine/simulation.h"

namespace assay {
namespace {

class Matrix : public Simulation {
protected:
  /// Of a mutant that `first` killed, among all the smallest batches.
  Verdict completed(const std::string& first) {
    std::vector<const TestBatch*> batches;
    for (std::uint32_t batch = 0; batch < probe.batches.size(); ++batch) {
      if (probe.is_smallest(batch)) {
        batches.push_back(&probe.batches[batch]);
      }
    }
    Verdict verdict{Status::killed, Method::shared, {first}};
    add_every_killer(verdict, batches, set,
                     [&](const TestBatch& batch, bool is_merged, bool fail_fast) {
                       EXPECT_EQ(is_merged, position_of(word_of(batch)) == probe.batches.size());
                       return runner()(batch, {.fail_fast = fail_fast});
                     });
    return verdict;
  }

  bool is_crash(const std::function<void(Trial&)>& change) {
    behaviour = [&](const std::string&) {
      Trial trial = failure_in("a");
      change(trial);
      return trial;
    };
    return completed("a").crashed == Names{"a"};
  }
};

TEST_F(Matrix, RunsMoreTestsTogetherWhileTheyPassAndOneByOneAfterAFailure) {
  split(add_group("abcdefghijk"));
  fail("ek");
  EXPECT_EQ(completed("k").killed_by, (Names{"k", "e"}));
  EXPECT_EQ(runs, (Names{"a", "bc", "defg", "d", "e", "f", "g", "h", "ij", "k"}));
}

TEST_F(Matrix, JoinsOnlySingleCasesOfOneProgram) {
  add_group("a");
  add_group("b");
  add_group("cd", 0, 1);
  add_group("e", 0, 1);
  add_group("f");
  add_group("g", 0, 2);
  set.programs[2].framework = nullptr;
  completed("a");
  EXPECT_EQ(runs, (Names{"a", "b", "cd", "e", "f", "g"}));
  EXPECT_TRUE(trials[1].fail_fast);
  EXPECT_FALSE(trials[2].fail_fast) << "a group that cannot be split must show all its failures";
}

TEST_F(Matrix, KeepsAKillThatNeedsTheSuitesOrder) {
  split(add_group("ab"));
  EXPECT_EQ(completed("b").killed_by, Names{"b"});
}

TEST_F(Matrix, DropsAFirstKillerThatPassesByItselfIfOthersFail) {
  split(add_group("abcd"));
  fail("cd");
  EXPECT_EQ(completed("a").killed_by, (Names{"c", "d"}));
}

TEST_F(Matrix, CreditsNoTestThatDidNotRun) {
  add_group("ab");
  behaviour = [](const std::string&) {
    Trial trial = failure_in("a");
    trial.outcome.failures.push_back({.name = "b", .did_not_run = true});
    return trial;
  };
  EXPECT_EQ(completed("a").killed_by, Names{"a"});
}

TEST_F(Matrix, IsAnErrorIfATestCannotStart) {
  split(add_group("ab"));
  fail("b", TestStatus::not_started);
  const Verdict verdict = completed("a");
  EXPECT_EQ(verdict.status, Status::error);
  EXPECT_EQ(verdict.reason, "b went wrong");
}

TEST_F(Matrix, TellsACrashFromAFailedAssertion) {
  add_group("a");
  const auto signalled = [](const char* output) {
    return [=](Trial& trial) { trial.process = {Ending::signalled, 6, output}; };
  };
  EXPECT_FALSE(is_crash([](Trial&) {}));
  EXPECT_TRUE(is_crash(signalled("")));
  EXPECT_FALSE(is_crash(signalled("f: Assertion `x' failed.")));
  EXPECT_FALSE(is_crash(signalled("f: Assertion 'x' failed.")));
  EXPECT_TRUE(is_crash([](Trial& trial) { trial.outcome.status = TestStatus::timeout; }));
  EXPECT_TRUE(is_crash([](Trial& trial) { trial.outcome.failures[0].what = escaped_exception; }));
  for (const char* output : {"AddressSanitizer: overflow", "C++ exception with description x",
                             "Unknown C++ exception thrown"}) {
    EXPECT_TRUE(is_crash([=](Trial& trial) { trial.process.output = output; })) << output;
  }
  EXPECT_FALSE(is_crash([](Trial& trial) {
    trial.process.ending = Ending::signalled;
    trial.outcome.failed_a_check = true;
  }));
}

} // namespace
} // namespace assay
