#include "support/base64.h"
#include "support/packed_list.h"
#include "support/stopwatch.h"

#include <gmock/gmock.h>

namespace assay {
namespace {

TEST(Base64, GivesTheVectorsOfRfc4648) {
  for (const auto& [bytes, text] : {std::pair("", ""),
                                    {"f", "Zg=="},
                                    {"fo", "Zm8="},
                                    {"foo", "Zm9v"},
                                    {"foob", "Zm9vYg=="},
                                    {"fooba", "Zm9vYmE="},
                                    {"foobar", "Zm9vYmFy"}}) {
    EXPECT_EQ(to_base64(bytes), text);
    EXPECT_EQ(from_base64(text), bytes);
  }
}

TEST(Base64, CarriesEveryByte) {
  std::string bytes;
  for (int byte = 255; byte >= 0; --byte) {
    bytes += static_cast<char>(byte);
    EXPECT_EQ(from_base64(to_base64(bytes)), bytes);
  }
  EXPECT_EQ(to_base64("\xff\xef\xbe"), "/+++");
}

TEST(Base64, RejectsOtherText) {
  for (const char* text :
       {"Zg", "Zg=", "Z===", "====", "Zg==Zg==", "Zm9 ", "Zm9v\n", "Zm\xc3\xa9"}) {
    EXPECT_EQ(from_base64(text), std::nullopt) << text;
  }
}

TEST(Duration, IsReadInSecondsMinutesAndHours) {
  for (const auto& [text, seconds] : {std::pair("90", 90.0),
                                      {"90s", 90},
                                      {"2sec", 2},
                                      {"5m", 300},
                                      {"5min", 300},
                                      {"0.5h", 1800},
                                      {"1h30m5s", 5405}}) {
    EXPECT_EQ(parse_duration(text), seconds) << text;
  }
  for (const char* text : {"", "m", "-5m", "5 m", "5d", "1h30", "1.2.3s", "1e3", "."}) {
    EXPECT_EQ(parse_duration(text), std::nullopt) << text;
  }
}

TEST(PackedList, UnpacksAsAnyOtherList) {
  const std::vector<std::vector<int>> rows{{1, 2}, {}};
  const Json whole{{"a", {{"rows", packed_list(rows)}}}, {"b", packed_list(rows[1])}, {"c", 3}};
  EXPECT_EQ(unpack(pack_with_lists(whole)).dump(), R"({"a":{"rows":[[1,2],[]]},"b":[],"c":3})");
}

} // namespace
} // namespace assay
