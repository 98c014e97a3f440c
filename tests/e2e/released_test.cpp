// What users stored with a release opens whole. See tests/released/README.md.
#include "tests/scratch.h"

namespace assay {
namespace {

class Released : public testing::Test {
protected:
  explicit Released(const fs::path& folder = "version-1") {
    scratch.copy("tests/released" / folder);
  }

  /// A later version may add fields, but every value that the release gave must be the same. Only
  /// the advice on a survivor is no stored value, and may be worded anew.
  void expect_as_printed(const std::string& name, const std::string& command, int status = 0) {
    const Ran ran = scratch.assay(command + " --json -");
    ASSERT_EQ(ran.status, status) << ran.err;
    const Json then = Json::parse(read_file(scratch.root() / "printed" / (name + ".json")));
    for (const Json& change : Json::diff(then, Json::parse(ran.out))) {
      const Json::json_pointer place(change.at("path").get<std::string>());
      const Json& parent = then.at(place.parent_pointer());
      const bool is_advice = place.back() == "reason" && parent.contains("why");
      EXPECT_TRUE((change["op"] == "add" && parent.is_object()) ||
                  (change["op"] == "replace" && is_advice))
          << change;
    }
  }

  void restore_store() const {
    scratch.write(".assay/store.sqlite", read_file(scratch.root() / "store.sqlite"));
  }

  Scratch scratch;
};

TEST_F(Released, StoreGivesItsLastResultWithItsWitnesses) {
  restore_store();
  expect_as_printed("report", "report");
}

TEST_F(Released, ResultIsABaseline) {
  restore_store();
  expect_as_printed("baseline", "report --baseline result.json --no-new-survivors");
}

TEST_F(Released, ShardsMerge) {
  expect_as_printed("merge", "merge shard-1.json shard-2.json");
}

TEST_F(Released, CatalogIsListed) {
  expect_as_printed("catalog", "catalog list");
}

TEST_F(Released, JudgmentsAndTheCatalogApplyToANewRunOnTheOldStore) {
  restore_store();
  const Json result = scratch.json("run");
  const Json then = Json::parse(read_file(scratch.root() / "result.json"));
  for (const auto& [original, replacement] : {std::pair(">", ">="), {"3", "4"}}) {
    EXPECT_EQ(mutant_with(result, original, replacement).at("judgment"),
              mutant_with(then, original, replacement).at("judgment"));
  }
  EXPECT_EQ(statuses(result).at("long-grace"), "killed");
}

TEST_F(Released, LedgerReplays) {
  expect_as_printed("replay", "fuzz replay --ledger ledger.jsonl", 1);
}

TEST_F(Released, CheckpointGivesItsRun) {
  expect_as_printed("scenario", "scenario report model.json --checkpoint checkpoint.jsonl");
}

TEST_F(Released, TraceModelChecksRuns) {
  expect_as_printed("check", "trace check --model trace-model.json stuck.jsonl by-menu.jsonl", 1);
}

class ReleasedSecond : public Released {
protected:
  ReleasedSecond() : Released("0.2.0") {}
};

TEST_F(ReleasedSecond, StoreGivesItsResultWithItsBaseline) {
  restore_store();
  expect_as_printed("report", "report");
}

TEST_F(ReleasedSecond, StoreKeepsAFollowedDifference) {
  restore_store();
  EXPECT_THAT(scratch.assay("report --format html").out, HasSubstr("is 20 in the original"));
}

TEST_F(ReleasedSecond, ResultIsABaseline) {
  restore_store();
  expect_as_printed("report", "report --baseline result.json");
}

TEST_F(ReleasedSecond, TraceModelKnowsWhereAPictureVaries) {
  expect_as_printed("pictures", "trace check --model trace-model-2.json later.jsonl");
}

TEST_F(ReleasedSecond, TraceModelRequiresItsNumbers) {
  expect_as_printed("numbers", "trace check --model trace-model-3.json wrong-sum.json", 1);
}

} // namespace
} // namespace assay
