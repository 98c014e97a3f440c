#include "fuzz/ledger.h"
#include "support/text.h"
#include "support/version.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"

namespace assay {
namespace {

using namespace std::string_literals;

class Ledgers : public testing::Test {
protected:
  std::vector<std::string> inputs_on_disk() const {
    std::vector<std::string> inputs;
    std::ranges::transform(Ledger(file).entries(), std::back_inserter(inputs), &LedgerEntry::input);
    return inputs;
  }
  std::size_t line_count() const { return split_lines(read_file(file)).size(); }

  std::string complaint_about(const std::string& text) const {
    write_file(file, text);
    const std::string message = complaint(ExitCode::bad_input, [&] { Ledger{file}; });
    EXPECT_EQ(read_file(file), text);
    return replace_all(message, file.native(), "~");
  }

  Scratch scratch;
  const fs::path file = scratch.root() / "sub/ledger.jsonl";
  const std::string head = "{\"assay_ledger\":1}\n";
  const std::string line = R"({"cause":"c","input_hex":"61"})";
};

TEST_F(Ledgers, AreNoFileUntilThereIsAFailure) {
  Ledger ledger(file);
  EXPECT_FALSE(ledger.settings());
  ledger.begin({.name = "one"});
  ledger.renew_contract();
  EXPECT_FALSE(fs::exists(file));
  EXPECT_THAT(ledger.entries(), IsEmpty());
}

TEST_F(Ledgers, KeepExactBytesAndVersions) {
  Ledger(file).add({"a\0\xFF"s, "\xFF", "cause", "error", 7, "v"});
  EXPECT_EQ(read_file(file),
            head + R"({"cause":"cause","input":"a\u0000�","input_hex":"6100ff","shrunk":"�",)" +
                R"("shrunk_hex":"ff","error":"error","seed":7,"assay":")" +
                std::string(assay_version()) + R"(","generator":1,"target":"v"})" + "\n");
  const LedgerEntry entry = Ledger(file).entries().at(0);
  EXPECT_EQ(std::tie(entry.input, entry.shrunk, entry.cause, entry.error, entry.seed, entry.target),
            std::tuple("a\0\xFF"s, "\xFF"s, "cause"s, "error"s, 7U, "v"s));
}

TEST_F(Ledgers, NeedOnlyACauseAndAnInputOnALine) {
  write_file(file, head + line);
  const LedgerEntry entry = Ledger(file).entries().at(0);
  EXPECT_EQ(entry.shrunk, std::nullopt);
  EXPECT_EQ(entry.seed, 0U);
}

TEST_F(Ledgers, TakeAFailureAgainOnlyForItsFirstShrunkForm) {
  Ledger ledger(file);
  ledger.add({"ab", std::nullopt, "c"});
  ledger.add({"ab", std::nullopt, "c"});
  ledger.add({"ab", std::nullopt, "other"});
  EXPECT_EQ(line_count(), 3U);
  ledger.add({"ab", "a", "c"});
  ledger.add({"ab", "b", "c"});
  EXPECT_EQ(line_count(), 4U);
  const Ledger again(file);
  ASSERT_EQ(again.entries().size(), 2U);
  EXPECT_EQ(again.entries()[0].shrunk, "a");
  EXPECT_EQ(again.entries()[1].shrunk, std::nullopt);
}

TEST_F(Ledgers, RecordTheSettingsWhenTheyChange) {
  const auto add = [&](std::uint64_t seed, const std::string& input) {
    Ledger ledger(file);
    ledger.begin({.seed = seed});
    EXPECT_EQ(ledger.settings().value().seed, seed);
    ledger.add({input});
    ledger.add({input + input});
    return line_count();
  };
  EXPECT_EQ(add(5, "a"), 4U);
  EXPECT_EQ(add(5, "b"), 6U);
  EXPECT_EQ(add(6, "c"), 9U);
  EXPECT_EQ(Ledger(file).settings().value().seed, 6U);
}

TEST_F(Ledgers, RecordANewContractEvenWithoutANewFailure) {
  write_file(file, head + "{\"campaign\":{}}\n");
  for (const auto& [settings, lines] : std::vector<std::pair<FuzzSettings, std::size_t>>{
           {{.seed = 9}, 2}, {{.reject_exits = {1}}, 3}, {{.reject_exits = {1}}, 3}}) {
    Ledger ledger(file);
    ledger.begin(settings);
    ledger.renew_contract();
    EXPECT_EQ(line_count(), lines);
  }
}

TEST_F(Ledgers, DropALastLineThatWasCutOff) {
  write_file(file, head + line + "\n" + line.substr(0, 9));
  EXPECT_THAT(inputs_on_disk(), ElementsAre("a"));
  Ledger(file).add({"b"});
  EXPECT_THAT(inputs_on_disk(), ElementsAre("a", "b"));
}

TEST_F(Ledgers, SurviveAnEditor) {
  write_file(file, "\xEF\xBB\xBF\r\n" + head + " \r\n" + line);
  Ledger(file).add({"b"});
  EXPECT_THAT(inputs_on_disk(), ElementsAre("a", "b"));
}

TEST_F(Ledgers, KeepWhatAnotherWriterHasAdded) {
  Ledger late(file);
  Ledger(file).add({"a"});
  late.add({"b"});
  EXPECT_THAT(inputs_on_disk(), ElementsAre("a", "b"));
}

TEST_F(Ledgers, AreWrittenThroughALink) {
  write_file(file, "");
  fs::create_symlink(file, scratch.root() / "link");
  Ledger(scratch.root() / "link").add({"a"});
  EXPECT_THAT(inputs_on_disk(), ElementsAre("a"));
}

TEST_F(Ledgers, RefuseAFileOfAnotherKindOrFromANewerAssay) {
  for (const char* text : {"notes", "[1]\n", "{}\n", "{\"assay_ledger\":\"1\"}\n"}) {
    EXPECT_THAT(complaint_about(text), testing::StartsWith("~:1: this is not a ledger"));
  }
  EXPECT_THAT(complaint_about("{\"assay_ledger\":2}\n"),
              testing::StartsWith("~ was written by a newer assay: its format is version 2, and "
                                  "this assay reads up to 1."));
  EXPECT_THAT(complaint(ExitCode::bad_input, [&] { Ledger{scratch.root()}; }),
              HasSubstr("is a folder"));
}

TEST_F(Ledgers, NameADamagedLine) {
  EXPECT_EQ(complaint_about(head + "{\"cau\n"),
            "~:2: this line of the ledger is damaged: it is not a JSON object.\nRepair it or take "
            "it out.");
  EXPECT_THAT(complaint_about(head + "{\"cau\n" + line), HasSubstr("~:2: this line"));
  EXPECT_THAT(complaint_about(head + "\n{}"), HasSubstr("~:3: this line"));
  EXPECT_THAT(complaint_about(head + R"({"cause":"c","input_hex":"6"})"),
              HasSubstr("not in pairs of hexadecimal digits"));
  EXPECT_THAT(complaint_about(head + R"({"campaign":{"seed":"a"}})"), HasSubstr("damaged"));
}

TEST_F(Ledgers, SayWhenTheyCannotBeWritten) {
  write_file(file, head);
  Ledger ledger(file);
  fs::remove(file);
  EXPECT_THAT(complaint(ExitCode::failed, [&] { ledger.add({"a"}); }),
              HasSubstr("cannot write " + file.string()));
}

} // namespace
} // namespace assay
