#include "support/text.h"
#include "tests/scratch.h"
#include "tests/unit/trace/reading.h"
#include "trace/checking.h"
#include "trace/learning.h"
#include "trace/page_text.h"

namespace assay::trace {
namespace {

const char* const own = R"({"state": "find", "failed": true, "at": 1}

{"state": "book", "arguments": {"seats": 2}}
)";

const char* const chat = R"([{"role": "user", "content": "Two seats"},
  {"role": "assistant", "content": null, "tool_calls": [
    {"id": "1", "type": "function", "function": {"name": "find", "arguments": "{"}},
    {"id": "2", "type": "function", "function": {"name": "book", "arguments": "{\"seats\":2}"}}]},
  {"role": "tool", "tool_call_id": "2", "content": "{\"error\": null}"},
  {"role": "tool", "tool_call_id": "1", "content": [{"type": "text", "text": "Error: no JSON"}]}])";

const char* const otlp = R"({"resourceSpans": [{"scopeSpans": [{"spans": [
  {"name": "execute_tool book", "startTimeUnixNano": "1000", "status": {}, "attributes": [
    {"key": "gen_ai.operation.name", "value": {"stringValue": "execute_tool"}},
    {"key": "gen_ai.tool.call.arguments",
     "value": {"kvlistValue": {"values": [{"key": "seats", "value": {"intValue": "2"}}]}}}]},
  {"name": "chat", "startTimeUnixNano": "5", "attributes": [
    {"key": "gen_ai.operation.name", "value": {"stringValue": "chat"}}]}]}]}]}
{"resourceSpans": [{"scopeSpans": [{"spans": [
  {"name": "find", "startTimeUnixNano": 999, "status": {"code": 2}}]}]}]})";

TEST(Formats, GiveTheSameSteps) {
  for (const std::string& text : {std::string(own), std::string(chat), std::string(otlp),
                                  fmt::format(R"({{"messages": {}}})", chat),
                                  "\xEF\xBB\xBF" + replace_all(own, "\n", " \r\n")}) {
    EXPECT_THAT(steps_in(text), ElementsAre("find (failed)", R"(book {"seats":2})")) << text;
  }
}

TEST(Formats, AnAgentThatOnlyTalksTakesNoStep) {
  EXPECT_THAT(steps_in(R"([{"role": "assistant", "content": "No.", "tool_calls": []}])"),
              IsEmpty());
}

TEST(Formats, AForeignOrTruncatedFileGetsItsPosition) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "run:1:1: the trace is empty"},
      {"{\"state\": \"a\"}\n{\"state\": \"b", "run:2:"},
      {"{\"state\": \"a\"}\n{\"stat\": \"b\"}", "run:2:1: this is no step"},
      {"a,b\n1,2\n", "run:1:1:"},
      {"[1]", "run:1:2: this is no step"},
      {"[]", "run has no step that assay understands"},
      {R"([{"role": "model", "parts": [{"functionCall": {"name": "pay"}}]}])", "no step that"},
      {R"({"resourceSpans": [{"scopeSpans": [{"spans": [{"name": "pay", "attributes": [
         {"key": "gen_ai.operation.name", "value": {"stringValue": "call_tool"}}]}]}]}]})",
       "no step that"},
      {"[]\n[]", "run:2:1: a second run"},
      {R"({"screenshot": "none.png"})", "run:1:16: there is no file none.png"},
      {"PK\3\4 and no more", "run: at byte 16: this zip file is cut short"},
      {std::string(100'000, '['), "nested"}};
  for (const auto& one : cases) {
    EXPECT_THAT(error_of([&] { steps_in(one.first); }), HasSubstr(one.second));
  }
}

TEST(Formats, AValueOfAnyOtherTypeIsReadOrRejected) {
  const std::string first_request = std::string(otlp).substr(0, std::string(otlp).rfind("\n{"));
  EXPECT_THAT(errors_without_position(chat), IsEmpty());
  EXPECT_THAT(errors_without_position(first_request), IsEmpty());
}

TEST(Formats, AnEffectWhoseArgumentsAreHiddenTeachesNothingAndMatchesNothing) {
  const Trace hidden =
      read_trace("run", replace_all(otlp, "gen_ai.tool.call.arguments", "other"), "", "auto");
  const Trace bare = read_trace("bare", R"({"state": "book"})", "", "auto");
  const Model empty{.settings = {.effects = {"book"}}};
  std::vector<std::string> warnings;
  EXPECT_THAT(error_of([&] { learn(empty, {hidden}, {}, warnings); }),
              HasSubstr("run does not record the arguments of the effect \"book\""));
  Model model = learn(empty, {bare}, {}, warnings);
  EXPECT_TRUE(check(model, Classifier(model, {}).sightings_of(bare)).passed);
  EXPECT_FALSE(check(model, Classifier(model, {}).sightings_of(hidden)).passed);
}

TEST(PageText, FollowsReferencesAndLeavesOutWhatIsHidden) {
  PageText page;
  const auto read = [&](const char* html) {
    return replace_all(page.read(Json::parse(html)), "\n", "");
  };
  EXPECT_EQ(
      read(R"(["BODY", {}, ["P", {}, "a"], ["P", {"hidden": ""}, "b"], ["BUTTON", {}, "c"]])"),
      "a [c] ");
  EXPECT_EQ(read(R"(["BODY", {}, [[1, 5]], ["P", {}, [[1, 2]]]])"), " [c] b");
  EXPECT_EQ(read("[[1, 1]]"), " [c] b");
  EXPECT_THROW(read("[[1, 7]]"), std::exception);
}

TEST(ModelFile, OfAnotherKindOrVersionIsRefused) {
  EXPECT_THAT(error_of([] { read_model({"m", own}); }),
              HasSubstr("m:1:1: this is not a trace model"));
  EXPECT_THAT(error_of([] { read_model({"m", R"({"assay_trace_model": 4})"}); }),
              HasSubstr("newer assay"));
}

} // namespace
} // namespace assay::trace
