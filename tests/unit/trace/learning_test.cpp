#include "trace/learning.h"

#include "support/random.h"
#include "support/text.h"
#include "tests/scratch.h"
#include "trace/dominators.h"
#include "trace/strength.h"

namespace assay::trace {
namespace {

using Words = std::vector<std::string>;

/// A step for each letter.
Trace spelt(const std::string& letters) {
  Trace trace;
  for (const char letter : letters) {
    trace.steps.push_back({std::string(1, letter)});
  }
  return trace;
}

/// As it comes back from its file.
Model learnt(const std::vector<Trace>& traces, const Settings& settings = {},
             const Judge& judge = {}) {
  Words warnings;
  return read_model({"model", to_text(learn({settings}, traces, judge, warnings))});
}

Check checked(Model model, const Trace& trace) {
  return check(model, Classifier(model, {}).sightings_of(trace));
}

std::string essential_of(const Words& runs) {
  std::vector<Trace> traces;
  std::ranges::transform(runs, std::back_inserter(traces), spelt);
  const Model model = learnt(traces);
  return join(model.names_of(model.essential), "");
}

bool reaches(const Graph& graph, std::size_t goal, std::size_t removed) {
  std::set<std::size_t> seen{0};
  for (std::size_t round = 0; round < graph.size(); ++round) {
    for (const std::size_t node : std::set(seen)) {
      seen.insert(graph[node].begin(), graph[node].end());
    }
    seen.erase(removed);
  }
  return seen.contains(goal);
}

TEST(Dominators, AreTheNodesWithoutWhichThereIsNoPath) {
  std::size_t found = 0;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    Random random(seed, 0);
    Graph graph(random.between(2, 11));
    for (std::size_t edge = random.below(3 * graph.size()); edge > 0; --edge) {
      const std::size_t from = random.below(graph.size());
      const std::size_t to = random.one_in(2) ? from + 1 : random.below(graph.size());
      graph[from].push_back(to % graph.size());
    }
    const std::size_t exit = graph.size() - 1;
    std::vector<std::size_t> expected;
    for (std::size_t node = 1; node < exit && reaches(graph, exit, SIZE_MAX); ++node) {
      expected.insert(expected.end(), reaches(graph, exit, node) ? 0 : 1, node);
    }
    std::ranges::sort(expected, [&](std::size_t first, std::size_t second) {
      return first != second && !reaches(graph, second, first);
    });
    ASSERT_EQ(dominators_of(graph, 0, exit), expected) << seed;
    found += expected.size();
  }
  EXPECT_GT(found, 500U);
}

TEST(Learning, EveryRunPassesItsOwnModel) {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Random random(seed, 0);
    std::vector<Trace> traces(random.between(2, 5));
    for (Trace& trace : traces) {
      std::string letters(random.between(1, 12), ' ');
      std::ranges::generate(letters, [&] { return "abcde"[random.below(5)]; });
      trace = spelt(letters);
    }
    const Model model = learnt(
        traces, {.effects = seed % 2 == 0 ? Words() : Words{"a", "b"}, .requires_ending = true});
    for (const Trace& trace : traces) {
      ASSERT_TRUE(checked(model, trace).passed) << seed;
    }
  }
}

TEST(Learning, KeepsWhatEveryPathHas) {
  EXPECT_EQ(essential_of({"amsr", "aksr", "aksspr"}), "asr");
  EXPECT_EQ(essential_of({"abababc", "abc"}), "abc");
  EXPECT_EQ(essential_of({"alilz", "alz"}), "alz");
  EXPECT_EQ(essential_of({"alilz", "alililz"}), "alilz");
  EXPECT_EQ(essential_of({"abx", "aby"}), "ab");
  EXPECT_EQ(essential_of({"axyz", "ayxz"}), "az");
}

TEST(Learning, ListsConvergingPathsAndWarnsOfAnEmptyModel) {
  const Json file = Json::parse(to_text(learnt({spelt("amnr"), spelt("akr")})));
  EXPECT_EQ(file["converging"],
            Json::parse(R"([{"from": "a", "to": "r", "paths": [["m", "n"], ["k"]]}])"));
  EXPECT_THAT(file["optional"], ElementsAre("m", "n", "k"));
  Words warnings;
  learn({}, {spelt("ab"), spelt("cd")}, {}, warnings);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("no essential state")));
}

TEST(Checking, NamesWhatIsMissing) {
  const Model model = learnt({spelt("abcdx"), spelt("abcdy")});
  EXPECT_TRUE(checked(model, spelt("zazbbzcd")).passed);
  const Check result = checked(model, spelt("abdx"));
  EXPECT_EQ(reason_of(result, model), "did not reach 'c' after 'b'");
  EXPECT_EQ(result.share_matched(), 0.75);
  EXPECT_FALSE(checked(model, spelt("acbd")).passed);
  const Model strict = learnt({spelt("ax"), spelt("ay")}, {.requires_ending = true});
  EXPECT_FALSE(checked(strict, spelt("axz")).passed);
}

TEST(Effects, CountOnlyIfTheySucceedAndWithTheirArguments) {
  const Step look{"look"};
  const Step pay{"pay", R"({"to": "A", "sum": 5})"};
  const Step wrong{"pay", Json{{"to", "B"}, {"sum", 5}}};
  const Step refused{"pay", wrong.arguments, true};
  const Model model = learnt({{"", {look, pay}}, {"", {look, refused, pay}}}, {.effects = {"p*"}});
  EXPECT_TRUE(checked(model, {"", {refused, {"pay", Json{{"sum", 5.0}, {"to", "A"}}}}}).passed);
  EXPECT_THAT(checked(model, {"", {pay, wrong}}).unexpected, ElementsAre(1));
  EXPECT_THAT(checked(model, {"", {pay, look, pay}}).unexpected, ElementsAre(2));
  EXPECT_EQ(checked(model, {"", {look, {"pay", pay.arguments, true}}}).missing.size(), 1U);
}

TEST(Effects, ThatAllRunsMakeAreRequiredInAnyOrder) {
  const Model model = learnt({spelt("ab"), spelt("ba")}, {.effects = {"*"}});
  EXPECT_THAT(model.names_of(checked(model, spelt("b")).missing), ElementsAre("a"));
}

TEST(Effects, AnIdThatAllRunsShareIsNotMasked) {
  const auto erase = [](char user, char call) {
    const auto id = [](char digit) {
      return std::string(8, digit) + "-0000-4000-8000-000000000000";
    };
    return Trace{"", {{"erase", Json{{"user", id(user)}, {"call", id(call)}}}}};
  };
  const Model model = learnt({erase('a', '1'), erase('a', '2')}, {.effects = {"erase"}});
  EXPECT_TRUE(checked(model, erase('a', '3')).passed);
  EXPECT_FALSE(checked(model, erase('b', '3')).passed);
}

TEST(Equivalence, MasksWhatVariesAndNothingElse) {
  const Settings settings{.ignored = {"seq*"}, .masks = {"job-\\d*"}};
  const Normaliser normaliser(settings);
  const std::vector<std::pair<Json, std::string>> cases{
      {"  saved \t at 2026-01-02T03:04:05.678Z ", "saved at <time>"},
      {"9:05 PM, 23:59:59, 1767225600123", "<time>, <time>, <time>"},
      {"0x7ffe12345678 req_0123456789abcdef0", "<id> req_<id>"},
      {"job-17 of 2026-01-02 costs 1500.25 or 0xFF",
       "<masked> of 2026-01-02 costs 1500.25 or 0xFF"},
      {R"({"b": 1.0, "sequence": 7, "a": {"requestId": "x", "at": 1767225600}})",
       R"({"a":{"at":"<time>"},"b":1})"}};
  for (const auto& [state, expected] : cases) {
    EXPECT_EQ(normaliser.text_of({state}), expected);
  }
  const Settings exact{.masks_by_default = false};
  EXPECT_EQ(Normaliser(exact).text_of({"at 12:00"}), "at 12:00");
}

TEST(Equivalence, BlankScreensOfOneColourAreTheSameAtAnySize) {
  const auto blank = [](int width, std::uint8_t grey) {
    return Picture{width, 400, false, {static_cast<std::size_t>(width) * 400, {grey, grey, grey}}};
  };
  EXPECT_EQ(compare(blank(633, 255), blank(640, 255), {}).answer, Answer::same);
  EXPECT_NE(compare(blank(633, 255), blank(640, 0), {}).answer, Answer::same);
  Picture marked = blank(640, 255);
  marked.pixels.back() = {};
  EXPECT_NE(compare(blank(633, 255), marked, {}).answer, Answer::same);
}

TEST(Equivalence, AJudgeSeesOnlyUnclearPairsAndOnlyOnce) {
  const std::vector<Trace> runs{{"", {{"home"}, {"your order has been sent"}}},
                                {"", {{"start"}, {"your order has been shipped"}}}};
  EXPECT_THAT(learnt(runs).essential, IsEmpty());
  EXPECT_THAT(learnt(runs, {}, [](auto&) { return Answer::unsure; }).essential, IsEmpty());
  std::size_t questions = 0;
  const Model model = learnt(runs, {}, [&](auto&) {
    ++questions;
    return Answer::same;
  });
  EXPECT_EQ(questions, 1U);
  EXPECT_EQ(model.essential.size(), 1U);
  EXPECT_TRUE(checked(model, runs[1]).passed);
}

TEST(Strength, ShowsWhichChangesGoUnnoticed) {
  const Model model = learnt({spelt("axb"), spelt("ab")}, {.effects = {"a", "b"}});
  Words unnoticed;
  Words noticed;
  for (const Change& change : strength_of(model, {checked(model, spelt("axb"))})) {
    (change.noticed > 0 ? noticed : unnoticed)
        .push_back(change.kind + " " + join(change.states, ""));
  }
  EXPECT_THAT(noticed,
              ElementsAre("drop a", "drop b", "insert (a new effect)", "insert a", "insert b"));
  EXPECT_THAT(unnoticed,
              ElementsAre("drop x", "insert (a new step)", "insert x", "swap ax", "swap xb"));
}

} // namespace
} // namespace assay::trace
