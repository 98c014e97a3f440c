// Runs that decide only a part of the mutants: samples and shards.
#include "parts.h"
#include "support/json.h"

namespace assay {
namespace {

class Parts : public testing::Test {
protected:
  Parts() { write_many_functions(scratch); }

  void run_shards(int count, const std::string& options = "") const {
    for (int number = 1; number <= count; ++number) {
      const Ran ran = scratch.assay(fmt::format(
          "run --fresh --shard {0}/{1} --json ../{0}.json {2}", number, count, options));
      ASSERT_EQ(ran.status, 0) << ran.err;
    }
  }

  void expect_refusal(const std::string& arguments, int status, const std::string& words) const {
    const Ran ran = scratch.assay(arguments);
    EXPECT_EQ(ran.status, status) << arguments;
    EXPECT_THAT(ran.err, HasSubstr(words)) << arguments;
    EXPECT_EQ(ran.out, "") << arguments;
  }

  Scratch scratch;
};

TEST_F(Parts, ASampleIsSeededAndHasTheVerdictsOfTheWhole) {
  const Json sample = scratch.json("run --sample 40");
  const Json whole = scratch.json("run --fresh");
  EXPECT_EQ(sample["mutants"].size(), 40U);
  EXPECT_EQ(sample["chosen_from"], whole["score"]["total"]);
  EXPECT_THAT(statuses(whole), testing::IsSupersetOf(statuses(sample)));
  EXPECT_LT(sample["estimate"]["low"], whole["score"]["percent"]);
  EXPECT_GT(sample["estimate"]["high"], whole["score"]["percent"]);
  EXPECT_EQ(statuses(scratch.json("run --sample 40 --jobs 1")), statuses(sample));
  EXPECT_NE(statuses(scratch.json("run --sample 40 --seed 2")), statuses(sample));
  EXPECT_THAT(statuses(scratch.json("run --sample 50")), testing::IsSupersetOf(statuses(sample)));
  EXPECT_THAT(scratch.assay("report").out, HasSubstr("Estimated score"));
  EXPECT_FALSE(scratch.json("run --sample 9999").contains("estimate"));
}

TEST_F(Parts, ABudgetGivesASampleOrTheWhole) {
  const Json hurried = scratch.json("run --budget 0.001s");
  EXPECT_EQ(statuses(hurried), statuses(scratch.json("run --sample 30")));
  EXPECT_THAT(hurried["warnings"].dump(), HasSubstr("more than the budget"));
  EXPECT_EQ(statuses(scratch.json("run --budget 1h")), statuses(scratch.json("run --fresh")));
}

TEST_F(Parts, MergedShardsAreTheResultOfOneRun) {
  for (const char* options : {"", "--matrix"}) {
    const Json whole = scratch.json(fmt::format("run --fresh {}", options));
    run_shards(3, options);
    EXPECT_EQ(without_times(scratch.json("merge ../3.json ../1.json ../2.json")),
              without_times(whole));
    EXPECT_EQ(without_times(scratch.json("report")), without_times(whole));
  }
  EXPECT_EQ(scratch.assay("merge ../[123].json --min-score 100").status, 1);
}

TEST_F(Parts, MutantsWithTheSameCodeCountOnceWhicheverShardsHaveThem) {
  scratch.write("code.c", R"(int escape(char* to, int room, const char* from, int left) {
  int used = 0;
  while (left) {
    if (*from == '%') {
      if (used < room) *to++ = '%';
      if (used < 1000) used++;
    }
    if (used < room) *to++ = *from;
    if (used < 1000) used++;
    left--;
    from++;
  }
  return used;
})");
  scratch.write("test.c", R"(int escape(char*, int, const char*, int);
int main(void) { char to[8]; return escape(to, 8, "a%", 2) != 3; })");
  const Json whole = scratch.json("run");
  EXPECT_TRUE(std::ranges::any_of(whole["findings"], [](const Json& finding) {
    return finding["count"] < finding["mutants"].size();
  }));
  run_shards(3);
  EXPECT_EQ(scratch.json("merge ../[123].json")["findings"], whole["findings"]);
}

TEST_F(Parts, ShardsFromOtherCheckoutsMergeWithoutAProject) {
  const Scratch other("another checkout");
  write_many_functions(other);
  const Scratch empty;
  empty.write("1.json", scratch.json("run --shard 1/2 --jobs 1").dump());
  empty.write("2.json", other.json("run --shard 2/2").dump());
  EXPECT_EQ(without_times(empty.json("merge 1.json 2.json")), without_times(scratch.json("run")));
  EXPECT_THAT(empty.assay("report --format markdown").out, HasSubstr("**Mutation score"));
}

TEST_F(Parts, ShardsOfAChangeMergeEvenIfSomeAreEmpty) {
  scratch.commit("Start");
  scratch.write("code.c",
                replace_all(read_file(scratch.root() / "code.c"), "a + b * 3;", "b * 3 + a;"));
  const Json whole = scratch.json("run --diff HEAD");
  run_shards(12, "--diff HEAD");
  EXPECT_EQ(without_times(scratch.json("merge ../*.json")), without_times(whole));
  scratch.commit("Change");
  run_shards(12, "--diff HEAD");
  EXPECT_EQ(scratch.json("merge ../*.json")["scope"], scratch.json("run --diff HEAD")["scope"]);
}

TEST_F(Parts, MergeRefusesWhatIsNotOneWholeRun) {
  run_shards(2);
  expect_refusal("merge ../1.json", 3, "missing: 2/2");
  expect_refusal("merge ../1.json ../2.json ../1.json", 3, "overlap");
  scratch.write("../other.json", scratch.json("run --shard 2/3").dump());
  expect_refusal("merge ../1.json ../other.json", 3, "the same N");
  scratch.write("../other.json", scratch.json("run --shard 2/2 --no-proofs").dump());
  expect_refusal("merge ../1.json ../other.json", 3, "differ in: options");
  scratch.write("../other.json", scratch.json("run").dump());
  expect_refusal("merge ../1.json ../other.json", 3, "is not a shard");
  const std::string sound = read_file(scratch.root() / "../2.json");
  scratch.write("../other.json", replace_all(sound, "\"survived\"", "\"killed\""));
  expect_refusal("merge ../1.json ../other.json", 3, "has been edited");
  scratch.write("../other.json", sound.substr(0, sound.size() / 2));
  expect_refusal("merge ../1.json ../other.json", 2, "cut short");
  Json newer = Json::parse(sound);
  newer["shard"]["format"] = 2;
  scratch.write("../other.json", newer.dump());
  expect_refusal("merge ../1.json ../other.json", 2, "newer assay");
  scratch.write("test.c", read_file(scratch.root() / "test.c") + "int more;\n");
  scratch.write("../other.json", scratch.json("run --shard 2/2").dump());
  expect_refusal("merge ../1.json ../other.json", 3, "differ in: code");
}

TEST_F(Parts, FlagsThatMakeNoSenseAreErrors) {
  for (const auto& [flags, words] :
       {std::pair("--shard 0/2", "K/N"),
        {"--shard 3/2", "K/N"},
        {"--shard two", "K/N"},
        {"--sample 0", "at least 1"},
        {"--budget soon", "such as 90s"},
        {"--seed 3", "needs --sample"},
        {"--shard 1/2 --sample 5", "cannot go with"},
        {"--shard 1/2 --min-score 5", "assay merge"},
        {"--shards 4", "--executor slurm"},
        {"--sample 5 --require-killed empirical", "needs every mutant"}}) {
    expect_refusal(fmt::format("run {}", flags), 2, words);
  }
}

} // namespace
} // namespace assay
