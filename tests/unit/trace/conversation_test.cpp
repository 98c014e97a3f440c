#include "support/files.h"
#include "tests/scratch.h"
#include "tests/unit/trace/reading.h"

namespace assay::trace {
namespace {

/// All of these are one run.
std::string sample(const std::string& name) {
  return read_file(ASSAY_SOURCE_DIR "/tests/parsers/inputs/trace/sample-" + name);
}

std::string in_a_reply(const std::string& blocks) {
  return fmt::format(R"({{"type": "message", "role": "assistant", "content": [{}]}})", blocks);
}

TEST(Conversations, GiveTheSameStepsAndAnswerInEachForm) {
  for (const char* name :
       {"anthropic.json", "anthropic-session.jsonl", "responses.json", "responses-chain.jsonl"}) {
    EXPECT_THAT(steps_in(sample(name)),
                ElementsAre("find (failed)", R"(fares {"to":"Oslo"})", R"(book {"seats":2})"))
        << name;
    EXPECT_THAT(numbers_worked_out(read_trace(name, sample(name), "", "auto")), ElementsAre("90"))
        << name;
  }
}

TEST(Conversations, AValueOfAnyOtherTypeIsReadOrRejected) {
  EXPECT_THAT(errors_without_position(sample("anthropic.json")), IsEmpty());
  EXPECT_THAT(errors_without_position(sample("responses.json")), IsEmpty());
}

TEST(Conversations, AnthropicsServerToolsFailByTheTypeOfTheirResult) {
  EXPECT_THAT(steps_in(in_a_reply(R"(
    {"type": "server_tool_use", "id": "1", "name": "web_search", "input": {"query": "a"}},
    {"type": "server_tool_use", "id": "2", "name": "web_search", "input": {"query": "b"}},
    {"type": "web_search_tool_result", "tool_use_id": "2", "content": []},
    {"type": "web_search_tool_result", "tool_use_id": "1",
     "content": {"type": "web_search_tool_result_error", "error_code": "unavailable"}})")),
              ElementsAre("web_search (failed)", R"(web_search {"query":"b"})"));
}

TEST(Conversations, OpenAisOtherToolsHaveTheirNamesAndArguments) {
  EXPECT_THAT(steps_in(R"({"object": "response", "error": null, "output": [
    {"type": "mcp_list_tools", "id": "0", "server_label": "s", "tools": []},
    {"type": "mcp_approval_request", "id": "1", "name": "pay", "arguments": "{}"},
    {"type": "mcp_call", "id": "2", "name": "pay", "arguments": "{}", "error": "refused"},
    {"type": "web_search_call", "id": "3", "status": "failed", "action": {"type": "search"}},
    {"type": "file_search_call", "id": "4", "status": "completed", "queries": ["a"]},
    {"type": "code_interpreter_call", "id": "5", "status": "completed", "code": "f"},
    {"type": "custom_tool_call", "call_id": "6", "name": "sql", "input": "DROP t"},
    {"type": "custom_tool_call_output", "call_id": "6", "output": "done"},
    {"type": "apply_patch_call", "call_id": "7", "operation": {"path": "a"}},
    {"type": "apply_patch_call_output", "call_id": "7", "status": "failed"},
    {"type": "local_shell_call", "id": "x", "call_id": "8", "action": {"command": ["ls"]}},
    {"type": "local_shell_call_output", "id": "8", "output": "a"},
    {"type": "function_call", "call_id": "9", "name": "cut", "arguments": "{", "status": "incomplete"},
    {"type": "image_generation_call", "id": "10", "status": "completed"}]})"),
              ElementsAre("pay (failed)", "web_search (failed)", R"(file_search ["a"])",
                          "code_interpreter f", "sql DROP t", "apply_patch (failed)",
                          R"(local_shell {"command":["ls"]})", "cut (failed)",
                          "image_generation (its arguments were not recorded)"));
}

TEST(Conversations, ARequestThatRepeatsTheRunCountsEachCallOnce) {
  const std::string ask = R"({"role": "user", "content": "Pay twice"})";
  const std::string pay =
      in_a_reply(R"({"type": "tool_use", "id": "1", "name": "pay", "input": {}})");
  EXPECT_THAT(steps_in(fmt::format(R"({{"request": {{"messages": [{0}]}}, "response": {1}}}
                                      {{"request": {{"messages": [{0}, {1}]}}, "response": {1}}})",
                                   ask, pay)),
              ElementsAre("pay", "pay"));
}

TEST(Conversations, AChatCompletionAndALineOfCodexAreUnwrapped) {
  EXPECT_THAT(steps_in(R"({"choices": [{"message": {"role": "assistant", "tool_calls": [
                            {"id": "1", "function": {"name": "pay", "arguments": "{}"}}]}}]})"),
              ElementsAre("pay"));
  EXPECT_THAT(steps_in(R"({"type": "event_msg", "payload": {"type": "exec_end", "call_id": "0"}}
    {"type": "response_item", "payload": {"type": "function_call", "name": "ls", "arguments": "{}"}})"),
              ElementsAre("ls"));
}

TEST(Conversations, ThatAreOnlyTalkHaveNoStep) {
  EXPECT_THAT(steps_in(R"({"type": "message", "role": "assistant", "usage": {"input_tokens": 1},
    "content": [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "No."}]})"),
              IsEmpty());
  EXPECT_THAT(steps_in(R"({"output": [{"type": "reasoning", "summary": []}, {"type": "message",
    "role": "assistant", "content": [{"type": "output_text", "text": "No."}]}]})"),
              IsEmpty());
}

TEST(Conversations, ThatMayLackCallsAreRefused) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"type": "message_start", "message": {}})", "run:1:1: this is an event of a stream"},
      {R"({"type": "response.created"})", "run:1:1: this is an event of a stream"},
      {R"({"object": "list", "data": []})", "run:1:1: this is one page"},
      {R"({"previous_response_id": "r", "output": []})", "run:1:1: this goes on from an earlier"},
      {R"([{"type": "item_reference", "id": "1"}])", "run:1:2: this only refers"},
      {R"([{"type": "function_call_output", "call_id": "1"}])", "run:1:2: this answers a call"},
      {R"([{"type": "function_call", "arguments": "{}"}])", "name"},
      {R"([{"type": "new_kind", "call_id": "1"}])", "run:1:2: this is no message"},
      {R"({"type": "error", "error": {"type": "overloaded_error"}})", "no step that"},
      {in_a_reply(R"({"type": "tool_result", "tool_use_id": "1"})"), "this answers a call"},
      {in_a_reply(R"({"text": "Paid."}, {"toolUse": {"name": "pay"}})"), "no step that"},
      {R"({"messages": [{"role": "assistant", "content": "Yes."}]}
          {"messages": [{"role": "assistant", "content": "No."}]})",
       "run:2:11: a second run"},
      {sample("responses.json") + sample("anthropic.json"), "a second run"}};
  for (const auto& one : cases) {
    EXPECT_THAT(error_of([&] { steps_in(one.first); }), HasSubstr(one.second)) << one.first;
  }
}

} // namespace
} // namespace assay::trace
