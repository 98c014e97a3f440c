#include "reports/mutation/json.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/terminal.h"
#include "reports/mutation/witnesses.h"
#include "tests/scratch.h"

namespace assay {
namespace {

using testing::EndsWith;

SearchedMutant searched(const std::string& id, Search search, const std::string& reason = "") {
  return {{.id = id,
           .operator_name = "relational",
           .file = "a.c",
           .line = 1,
           .column = 3,
           .edits = {{"a.c", 2, "<", ">"}}},
          {search, search == Search::found ? "TEST(A, B) {}\n" : "", reason}};
}

TEST(WitnessReport, SaysThatNoneIsNeeded) {
  EXPECT_EQ(render_witnesses({}, "", {}), "No mutant is undetected, so none needs a witness.\n");
}

TEST(WitnessReport, ShowsTheTestsUnlessTheyWentToAFile) {
  const WitnessResult result{"doctest",
                             7,
                             {searched("m1", Search::found), searched("m2", Search::found)},
                             1,
                             "the file\n"};
  const std::string warning =
      "\n\nThe tests pin today's behaviour, right or wrong: a person must confirm each value.\n";
  EXPECT_EQ(render_witnesses(result, "", {}),
            "the file\n\nWitnesses       100.0%  2 of 2 mutants, in 1 test" + warning);
  EXPECT_EQ(render_witnesses(result, "t.cpp", {}),
            "Witnesses       100.0%  2 of 2 mutants, in 1 test, written to t.cpp" + warning);
}

TEST(WitnessReport, GroupsTheOthersByReason) {
  const WitnessResult result{"doctest",
                             7,
                             {searched("m1", Search::not_found, "none reached it"),
                              searched("m2", Search::unsupported, "it is private"),
                              searched("m3", Search::not_found, "none reached it"),
                              searched("m4", Search::unconfirmed, "its test passes")},
                             0,
                             "the file\n"};
  EXPECT_EQ(render_witnesses(result, "", {}), R"(An input seems to kill it, but its test passes.
  m4  a.c:1:3  relational  <  ->  >

It is private.
  m2  a.c:1:3  relational  <  ->  >

None reached it.
  m1  a.c:1:3  relational  <  ->  >
  m3  a.c:1:3  relational  <  ->  >

Witnesses       0.0%  0 of 4 mutants, in 0 tests
None found      2 mutants
Not supported   1 mutant
Unconfirmed     1 mutant

A mutant without a witness is not thereby equivalent.
)");
  EXPECT_THAT(render_witnesses(result, "", Style(true)),
              HasSubstr(Style(true).bold("It is private.")));
}

TEST(WitnessReport, ListsTenMutantsForAReason) {
  WitnessResult result{.mutants = std::vector(9, searched("m", Search::not_found, "no"))};
  result.mutants.push_back(searched("tenth", Search::not_found, "no"));
  EXPECT_THAT(render_witnesses(result, "", {}),
              HasSubstr("tenth  a.c:1:3  relational  <  ->  >\n\nWitnesses"));
  result.mutants.push_back(searched("eleventh", Search::not_found, "no"));
  EXPECT_THAT(render_witnesses(result, "", {}),
              HasSubstr("tenth  a.c:1:3  relational  <  ->  >\n  and 1 more\n\nWitnesses"));
}

TEST(WitnessReport, HasAJsonForm) {
  EXPECT_EQ(json_of_witnesses(
                {"doctest",
                 7,
                 {searched("m1", Search::found), searched("m2", Search::unsupported, "why")},
                 1,
                 "all"})
                .dump(),
            R"({"schema":1,"seed":7,"framework":"doctest",)"
            R"("witnesses":[{"mutant":"m1","test":"TEST(A, B) {}\n"}],)"
            R"("without_witness":[{"mutant":"m2","search":"unsupported","reason":"why"}],)"
            R"("file":"all"})");
  EXPECT_THAT(json_of_witnesses({}).dump(), HasSubstr(R"("witnesses":[],"without_witness":[])"));
}

class WitnessOfAMutant : public testing::Test {
protected:
  RunResult result{.files = {{"a.c", {"a < b\n"}}},
                   .mutants = {{searched("m 1", Search::found).mutant, {Status::survived}}}};
  MutantResult& one = result.mutants[0];

  std::string shown() const { return render_shown(result, one, true, {}); }
  std::string json() const { return json_of_shown(result, one, true).dump(); }
  std::vector<std::string> remarks() const {
    const Review review{result};
    return Remarks(review).on(one);
  }
};

TEST_F(WitnessOfAMutant, IsNotMentionedBeforeASearch) {
  EXPECT_THAT(shown(), Not(HasSubstr("Witness")));
  EXPECT_THAT(json(), Not(HasSubstr("witness")));
  EXPECT_EQ(remarks().size(), 1U);
}

TEST_F(WitnessOfAMutant, IsShownWithItsTest) {
  one.witness = {Search::found, "TEST(A, B) {}\n"};
  EXPECT_THAT(
      shown(),
      EndsWith(
          "it has a witness: a test that kills it, and pins today's behaviour\n\nTEST(A, B) {}\n"));
  EXPECT_THAT(json(), HasSubstr(R"("witness":{"search":"found","test":"TEST(A, B) {}\n"})"));
  EXPECT_EQ(remarks().at(1), "A test that kills it has been written: 'assay show 'm 1''.");
}

TEST_F(WitnessOfAMutant, GivesWayToTheReasonWhyThereIsNone) {
  one.witness = {Search::not_found, "", "none reached it"};
  EXPECT_THAT(shown(), testing::ContainsRegex("\nWitness +none reached it\n$"));
  EXPECT_THAT(json(), HasSubstr(R"("witness":{"search":"not_found","reason":"none reached it"})"));
  EXPECT_EQ(remarks().at(1), "None reached it.");
}

} // namespace
} // namespace assay
