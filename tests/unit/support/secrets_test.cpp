#include "support/secrets.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"

namespace assay {
namespace {

Environment environment() {
  return {{"API_TOKEN", "made-up-4f9x-value"},
          {"DB_PASSWORD", "a\"b\\c"},
          {"DATABASE_URL", "db://someone:open-sesame@somewhere/data"},
          {"ASSAY_PASS", "Grüße-26"},
          {"STAGE", "canary"},
          {"SIGNING_KEY", "-----------\nfirst-line-of-it\nsecond-line-of-it"},
          {"JOBS", "12345"},
          {"USE_KEYRING", "False"},
          {"LANG", "en_GB.UTF-8"},
          {"TOOLS", "/usr/bin:/usr"},
          {"PWD", "/builds/some-group/some-project"},
          {"PROJECT", "some-group/some-project"}};
}

TEST(Secrets, AreMaskedWholeCutShortQuotedOrInOtherCase) {
  const Secrets secrets(environment());
  EXPECT_EQ(secrets.mask("got made-up-4f9x-value."), "got ${API_TOKEN}.");
  EXPECT_EQ(secrets.mask("ade-up-4f9x-val, MADE-UP-4F9X"), "${API_TOKEN}, ${API_TOKEN}");
  EXPECT_EQ(secrets.mask(R"("a\"b\\c" a"b\c)"), R"("${DB_PASSWORD}" ${DB_PASSWORD})");
  EXPECT_EQ(secrets.mask(R"("Gr\xC3\xBC\xC3\x9F" "e-26")"), R"("${ASSAY_PASS}")");
  EXPECT_EQ(secrets.hide("case/made-up-4f9x in canary"), "case/${API_TOKEN} in canary");
  EXPECT_EQ(secrets.mask("someone:open-sesame in canary"), "${DATABASE_URL} in ${STAGE}");
  EXPECT_EQ(secrets.mask("| second-line-of-it |"), "| ${SIGNING_KEY} |");
}

TEST(Secrets, LeaveAloneWhatIsThereByChance) {
  const std::string text =
      "[----------] 12345 false en_GB.UTF-8 /usr/bin:/usr some-project made-up";
  EXPECT_EQ(Secrets(environment()).mask(text), text);
}

TEST(Secrets, GoOutOfACommandAndComeBack) {
  const Secrets secrets(environment());
  const std::string command =
      "run --stage canary --token=made-up-4f9x-value,made-up-4f9x-value ${X}";
  std::vector<std::string> names;
  const std::string hidden = secrets.hide(command, names);
  EXPECT_EQ(hidden, "run --stage canary --token=${API_TOKEN},${API_TOKEN} ${X}");
  EXPECT_THAT(names, ElementsAre("API_TOKEN"));
  EXPECT_EQ(secrets.reveal(hidden, names), command);
  EXPECT_THAT(complaint(ExitCode::bad_input, [&] { Secrets(Environment()).reveal(hidden, names); }),
              HasSubstr("Set API_TOKEN"));
}

} // namespace
} // namespace assay
