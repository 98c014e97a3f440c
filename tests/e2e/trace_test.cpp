#include "tests/scratch.h"

namespace assay {
namespace {

class Traces : public testing::Test {
protected:
  void write(const std::string& name, const std::vector<std::string>& states) const {
    std::string text;
    for (const std::string& state : states) {
      text += Json{{"state", state}}.dump() + "\n";
    }
    scratch.write(name, text);
  }

  Scratch scratch;
};

TEST_F(Traces, AreLearntAndChecked) {
  write("good/1.jsonl", {"home", "menu", "search", "results"});
  write("good/2.jsonl", {"home", "search", "spinner", "results"});
  write("bad.jsonl", {"home", "search", "spinner"});
  EXPECT_THAT(scratch.json("trace learn -o m.json good/")["essential"],
              ElementsAre("home", "search", "results"));
  const Ran ran = scratch.assay("trace check --model m.json good/1.jsonl bad.jsonl --json r.json");
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.out, "PASS  good/1.jsonl\nFAIL  bad.jsonl\n  First missing results\n"
                     "  Last reached  search\n  Matched       2 of 3 essential states (67%)\n"
                     "  New ending    spinner\n\n1 of 2 runs passed.\n");
  const Json result = Json::parse(read_file(scratch.root() / "r.json"))["traces"][1];
  EXPECT_EQ(Json({result["file"], result["passed"], result["missing"], result["unexpected"]}),
            Json::parse(R"(["bad.jsonl", false, ["results"], []])"));
  EXPECT_EQ(scratch.json("trace strength --model m.json good")["drop"]["noticed"], 6);
  EXPECT_EQ(scratch.assay("trace strength --model m.json bad.jsonl").status, 3);
}

TEST_F(Traces, ThatChangeNothingMustGiveTheAnswer) {
  for (const auto& [name, reply] : {std::pair("1.json", "You may take 4 bags."),
                                    {"2.json", "That makes 4."},
                                    {"bad.json", "You may take 6 bags."}}) {
    scratch.write(name, Json{{"system", "Each passenger has 2 bags."},
                             {"messages", {{{"role", "assistant"}, {"content", reply}}}}}
                            .dump());
  }
  const Ran learnt = scratch.assay("trace learn --effects 'book_*' -o m.json 1.json 2.json");
  EXPECT_THAT(learnt.out, HasSubstr("Must say        4\n"));
  EXPECT_EQ(learnt.err, "");
  const Ran ran = scratch.assay("trace check --model m.json 2.json bad.json --json r.json");
  EXPECT_EQ(ran.out, "PASS  2.json\nFAIL  bad.json\n  Never said    4\n\n1 of 2 runs passed.\n");
  EXPECT_THAT(Json::parse(read_file(scratch.root() / "r.json"))["traces"][1]["unsaid"],
              ElementsAre("4"));
}

TEST_F(Traces, AreNotWrittenOverByAModel) {
  write("1.jsonl", {"a"});
  write("2.jsonl", {"a"});
  const auto before = scratch.snapshot();
  EXPECT_EQ(scratch.assay("trace learn -o 1.jsonl 2.jsonl").status, 2);
  EXPECT_EQ(scratch.snapshot(), before);
}

TEST_F(Traces, AJudgesAnswersAreKeptInTheModelAndItsFailuresAreNot) {
  write("1.jsonl", {"your order has been sent"});
  write("2.jsonl", {"your order has been shipped"});
  write("3.jsonl", {"your order has been posted"});
  const std::string judge = " --judge 'cat >> asked; echo Same.; echo a remark >&2'";
  scratch.json("trace learn -o m.json 1.jsonl 2.jsonl" + judge);
  EXPECT_EQ(scratch.json("trace learn -o m.json 1.jsonl 2.jsonl" + judge)["essential"].size(), 1U);
  EXPECT_EQ(Json::parse(read_file(scratch.root() / "asked"))["second"]["text"],
            "your order has been shipped");
  const Ran vague = scratch.assay("trace check --model m.json 3.jsonl --judge 'echo not the same'");
  EXPECT_EQ(vague.status, 1);
  EXPECT_THAT(vague.err, HasSubstr("did not answer same, different or unsure"));
  EXPECT_EQ(scratch.assay("trace check --model m.json 3.jsonl" + judge).status, 0);
  EXPECT_EQ(scratch.assay("trace check --model m.json 3.jsonl").status, 0);
}

TEST_F(Traces, ScoreAProgramWhoseThreadsRace) {
  scratch.write("code.c", "int total(int a, int b) { return a + b; }\n"
                          "int spare(int a) { return a * 3; }\n");
  scratch.write("test.c", R"c(#include <pthread.h>
    #include <stdio.h>
    int total(int, int), spare(int);
    void* work(void* name) { printf("{\"state\": \"%s %d\"}\n", (char*)name, spare(2)); return 0; }
    int main(void) {
      pthread_t one, other;
      puts("chatter\n{\"state\": \"begin\"}");
      pthread_create(&one, 0, work, "one");
      pthread_create(&other, 0, work, "other");
      pthread_join(one, 0);
      pthread_join(other, 0);
      printf("{\"state\": \"total %d\"}\n", total(2, 3));
    })c");
  write("1.jsonl", {"begin", "one 6", "other 6", "total 5"});
  write("2.jsonl", {"begin", "other 6", "one 6", "total 5"});
  scratch.json("trace learn -o m.json 1.jsonl 2.jsonl");
  for (const auto& [engine, how] :
       {std::pair("fast", "command = './test'"),
        {"rebuild", "command = './test | grep state > t'\nresults = 't'"}}) {
    scratch.write("assay.toml", fmt::format("build.command = '$CC -pthread -o test code.c test.c'\n"
                                            "[[suite]]\ntrace_model = 'm.json'\nruns = 3\n{}",
                                            how));
    const Json result = scratch.json(fmt::format("run --engine {}", engine));
    EXPECT_EQ(result["tests"]["ran"], 3);
    EXPECT_THAT(mutant_with(result, "+", "-").value("reason", ""),
                HasSubstr("did not reach 'total 5' after 'begin'"));
    EXPECT_EQ(mutant_with(result, "*", "/")["status"], "survived");
  }
  write("2.jsonl", {"never"});
  scratch.json("trace learn -o m.json 2.jsonl");
  EXPECT_EQ(scratch.assay("run").status, 3);
}

} // namespace
} // namespace assay
