#include "tests/scratch.h"
#include "tests/unit/trace/reading.h"
#include "trace/checking.h"
#include "trace/learning.h"

namespace assay::trace {
namespace {

Trace answering(const std::string& reply, std::vector<Step> steps = {}) {
  return {"run",
          std::move(steps),
          {{Speaker::instructions, "Refund within 24 hours."},
           {Speaker::user, "We are 3."},
           {Speaker::tool, R"({"fare":45.0})"},
           {Speaker::agent, reply}}};
}

std::string model_file_of(const std::vector<Trace>& traces,
                          const Settings& settings = {.effects = {"pay"}}) {
  std::vector<std::string> warnings;
  return to_text(learn({settings}, traces, {}, warnings));
}

Numbers required_by(const std::vector<Trace>& traces,
                    const Settings& settings = {.effects = {"pay"}}) {
  return read_model({"model", model_file_of(traces, settings)}).numbers;
}

TEST(Numbers, HaveOneSpelling) {
  EXPECT_THAT(numbers_in("$1,200.50, **007** or 0.250; 100.0. Then 1,2 and 0."),
              testing::UnorderedElementsAre("1200.5", "7", "0.25", "100", "1", "2", "0"));
}

TEST(Numbers, AreNotDatesTimesIdsOrTheNumbersOfAList) {
  EXPECT_THAT(numbers_in("1. HAT170, AB-12 or #55 on May 19, 2024\n  2) 3rd June 2025, 2024-05-19, "
                         "5/19, 8:30 PM, 9 am, 10:15, v1.2.3 or 1.2.3"),
              IsEmpty());
}

TEST(Numbers, ThatEveryRunWorkedOutAreRequired) {
  const std::string file = model_file_of({answering("3 at 45 is 135, or 67.5 each, for 24 hours."),
                                          answering("For 24 hours, 3 at $45 cost $135.00.")});
  EXPECT_EQ(Json::parse(file)["assay_trace_model"], 3);
  Model model = read_model({"model", file});
  EXPECT_THAT(model.numbers, ElementsAre("135"));
  const auto reason_for = [&](const Trace& run) {
    return reason_of(check(model, Classifier(model, {}).sightings_of(run)), model);
  };
  EXPECT_EQ(reason_for(answering("135 in all.")), "");
  EXPECT_EQ(reason_for(answering("1135 in all.")), "never said 135");
  EXPECT_EQ(reason_for({"run", {}, {{Speaker::user, "Is it 135?"}}}), "never said 135");
}

TEST(Numbers, MayBeSaidAsAWord) {
  EXPECT_THAT(numbers_said(answering("Four, for anyone.")), ElementsAre("4"));
}

TEST(Numbers, AreLearntOnlyFromSeveralWholeRunsWithoutEffects) {
  const Trace run = answering("135");
  const Trace uninstructed{"run", {}, {{Speaker::agent, "135"}}};
  EXPECT_THAT(required_by({run, run}), ElementsAre("135"));
  EXPECT_THAT(required_by({run}), IsEmpty());
  EXPECT_THAT(required_by({run, run}, {}), IsEmpty());
  EXPECT_THAT(required_by({run, uninstructed}), IsEmpty());
  EXPECT_THAT(required_by({run, answering("135", {{"pay"}})}), IsEmpty());
  EXPECT_EQ(Json::parse(model_file_of({run}))["assay_trace_model"], 1);
}

TEST(Numbers, MayBeWrittenIntoAModel) {
  Json file = Json::parse(model_file_of({answering("No.")}));
  file["numbers"] = {"$1,200.00"};
  EXPECT_THAT(read_model({"m", file.dump()}).numbers, ElementsAre("1200"));
  file["numbers"] = {"many"};
  EXPECT_THAT(error_of([&] { read_model({"m", file.dump()}); }), HasSubstr("must be one number"));
}

} // namespace
} // namespace assay::trace
