// Coverage is checked here by listing all rows, with none of the code that makes the arrays.
#include "support/random.h"
#include "tests/unit/scenario/modelled.h"

#include <bit>

namespace assay::scenario {
namespace {

using Numbers = std::vector<int>;
using Tuple = std::pair<unsigned, Numbers>;

std::string model_of(const Numbers& sizes) {
  std::string text;
  for (std::size_t slot = 0; slot < sizes.size(); ++slot) {
    text += fmt::format("P{}: 0", slot);
    for (int value = 1; value < sizes[slot]; ++value) {
      text += fmt::format(", {}", value);
    }
    text += "\n";
  }
  return text;
}

std::vector<Numbers> rows_of(const Modelled& modelled) {
  std::vector<Numbers> rows;
  for (const Case& one : modelled.plan->cases()) {
    rows.emplace_back();
    for (const auto& cell : one.cells) {
      std::ranges::transform(cell, std::back_inserter(rows.back()),
                             [](const std::string& value) { return std::stoi(value); });
    }
  }
  return rows;
}

std::vector<Numbers> product_of(const Numbers& sizes) {
  std::vector<Numbers> rows(1);
  for (const int size : sizes) {
    for (Numbers row : std::exchange(rows, {})) {
      for (row.push_back(0); row.back() < size; ++row.back()) {
        rows.push_back(row);
      }
    }
  }
  return rows;
}

/// Without `keeps_places`, only the order of the values counts.
std::set<Tuple> tuples_in(const std::vector<Numbers>& rows, int strength,
                          bool keeps_places = true) {
  std::set<Tuple> tuples;
  for (const Numbers& row : rows) {
    for (unsigned places = 0; places < 1U << row.size(); ++places) {
      Numbers values;
      for (std::size_t place = 0; place < row.size() && std::popcount(places) == strength;
           ++place) {
        values.insert(values.end(), (places >> place) & 1, row[place]);
      }
      if (!values.empty()) {
        tuples.emplace(keeps_places ? places : 0, values);
      }
    }
  }
  return tuples;
}

TEST(Covering, HoldsEveryAllowedTupleAndNoForbiddenRow) {
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    Random random(seed, 0);
    Numbers sizes(random.between(4, 5));
    std::ranges::generate(sizes, [&] { return random.between(2, 4); });
    std::string text = model_of(sizes);
    std::vector<Numbers> allowed = product_of(sizes);
    const std::size_t generated = allowed.size();
    for (std::size_t rule = random.below(4); rule > 0; --rule) {
      const std::size_t when = random.below(sizes.size());
      const std::size_t left = random.below(sizes.size());
      const std::size_t right = random.below(sizes.size());
      text +=
          fmt::format("IF [P{}] = 1 THEN [P{}] < [P{}] OR [P{}] = 0;\n", when, left, right, left);
      std::erase_if(allowed, [&](const Numbers& row) {
        return row[when] == 1 && row[left] >= row[right] && row[left] != 0;
      });
    }
    SCOPED_TRACE(text);
    const int strength = static_cast<int>(random.between(1, 3));
    const Modelled modelled(text, {.strength = strength, .seed = seed});
    const std::vector<Numbers> rows = rows_of(modelled);
    EXPECT_EQ(modelled.plan->space().generated, generated);
    EXPECT_EQ(modelled.plan->space().allowed, allowed.size());
    EXPECT_THAT(rows, testing::IsSubsetOf(allowed));
    EXPECT_EQ(tuples_in(rows, strength), tuples_in(allowed, strength));
    EXPECT_EQ(modelled.plan->gap().value_or(Gap()).missing,
              tuples_in(allowed, strength + 1).size() - tuples_in(rows, strength + 1).size());
    std::vector<Numbers> all = rows_of(Modelled(text, {.strength = 0}));
    std::ranges::sort(all);
    EXPECT_EQ(all, allowed);
  }
}

struct Size {
  int strength;
  std::vector<std::pair<int, int>> powers;
  std::size_t most_rows;
};

class Sizes : public testing::TestWithParam<Size> {};

TEST_P(Sizes, AreThoseOfTheManualAndCoverAll) {
  Numbers sizes;
  for (const auto& [values, count] : GetParam().powers) {
    sizes.insert(sizes.end(), count, values);
  }
  const auto rows = rows_of(Modelled(model_of(sizes), {.strength = GetParam().strength}));
  EXPECT_LE(rows.size(), GetParam().most_rows);
  std::vector<bool> chosen(sizes.size());
  std::fill_n(chosen.begin(), GetParam().strength, true);
  do {
    std::vector<int> codes(rows.size());
    std::size_t expected = 1;
    for (std::size_t slot = 0; slot < sizes.size(); ++slot) {
      for (std::size_t row = 0; row < rows.size() && chosen[slot]; ++row) {
        codes[row] = (codes[row] * sizes[slot]) + rows[row][slot];
      }
      expected *= chosen[slot] ? sizes[slot] : 1;
    }
    ASSERT_EQ(std::set(codes.begin(), codes.end()).size(), expected);
  } while (std::prev_permutation(chosen.begin(), chosen.end()));
}

INSTANTIATE_TEST_SUITE_P(Covering, Sizes,
                         testing::Values(Size{2, {{3, 4}}, 9}, Size{2, {{3, 13}}, 15},
                                         Size{2, {{4, 15}, {3, 17}, {2, 29}}, 28},
                                         Size{2, {{4, 1}, {3, 39}, {2, 35}}, 21},
                                         Size{2, {{2, 100}}, 10}, Size{2, {{10, 20}}, 165},
                                         Size{3, {{3, 6}}, 33}, Size{3, {{4, 6}}, 64},
                                         Size{3, {{5, 7}}, 205}, Size{3, {{6, 6}}, 289}));

TEST(Covering, ASeedGivesTheSameRows) {
  const std::string text = model_of({3, 2, 4, 2, 3, 2});
  EXPECT_EQ(Modelled(text, {.seed = 5}).lines(), Modelled(text, {.seed = 5}).lines());
  EXPECT_NE(Modelled(text, {.seed = 5}).lines(), Modelled(text, {.seed = 6}).lines());
}

TEST(Covering, ASequenceArrayHoldsEveryAllowedOrder) {
  const std::string text = R"({"slots": [{"sheet": "S", "alias": "permute",
    "values": [0, 1, 2, 3, 4, 5]}], "constraints": ["\"1\" COMES BEFORE \"4\" IN [S]"]})";
  const auto all = rows_of(Modelled(text));
  const auto rows = rows_of(Modelled(text, {.sequence_strength = 3}));
  EXPECT_EQ(all.size(), 360U);
  EXPECT_LE(rows.size(), 12U);
  EXPECT_THAT(rows, testing::IsSubsetOf(all));
  EXPECT_EQ(tuples_in(rows, 3, false), tuples_in(all, 3, false));
}

TEST(Covering, ABudgetTakesTheHighestStrengthThatFits) {
  const std::string text = model_of({3, 3, 3, 3});
  for (const auto& [budget, strength] : {std::pair(3, 1), {8, 1}, {9, 2}, {80, 3}, {81, 0}}) {
    EXPECT_EQ(Modelled(text, {.budget = budget}).plan->strength(), strength) << budget;
  }
  EXPECT_EQ(Modelled(text, {.strength = 2, .budget = 81}).plan->strength(), 2U);
  EXPECT_THROW(Modelled(text, {.budget = 2}), Error);
}

TEST(Covering, ASubModelHasItsOwnStrength) {
  const Numbers sizes{2, 2, 2, 3, 3};
  auto rows = rows_of(Modelled(model_of(sizes) + "{P0, P1, P2} @ 3\n"));
  EXPECT_EQ(tuples_in(rows, 2), tuples_in(product_of(sizes), 2));
  std::ranges::for_each(rows, [](Numbers& row) { row.resize(3); });
  EXPECT_EQ(tuples_in(rows, 3).size(), 8U);
}

TEST(Covering, AParameterHasItsOwnStrength) {
  const Numbers sizes{3, 3, 3, 2, 20};
  std::string text = replace_all(model_of(sizes), "P4:", "P4 @ 1:");
  for (const std::string name : {"P0", "P1", "P2"}) {
    text = replace_all(text, name, fmt::format("{} @ 3", name));
  }
  const std::vector<Numbers> rows = rows_of(Modelled(text));
  const auto among = [&](const std::vector<Numbers>& all, int strength, unsigned places) {
    std::set<Tuple> tuples = tuples_in(all, strength);
    std::erase_if(tuples, [&](const Tuple& tuple) { return (tuple.first & ~places) != 0; });
    return tuples;
  };
  for (const auto& [strength, places] : {std::pair(3, 0b111U), {2, 0b1111U}, {1, 0b11111U}}) {
    EXPECT_EQ(among(rows, strength, places), among(product_of(sizes), strength, places));
  }
  EXPECT_EQ(rows.size(), 27U);
  EXPECT_EQ(rows_of(Modelled("A @ 1: 1, 2\nB: 1, 2")).size(), 2U);
}

TEST(Covering, ANegativeValueIsCombinedAtItsParametersStrength) {
  const auto rows = rows_of(Modelled("A @ 3: 1, ~0\nB @ 3: 1, 2, 3\nC @ 3: 1, 2, 3\nD @ 1: 1, ~0"));
  EXPECT_EQ(std::ranges::count(rows, 0, [](const Numbers& row) { return row[0]; }), 9);
  EXPECT_EQ(std::ranges::count(rows, 0, [](const Numbers& row) { return row[3]; }), 1);
}

TEST(Covering, HoldsTheTuplesThatAreAllowedOnlyBesideANegativeValue) {
  const std::string text = model_of({4, 4}) + "N: 1, ~0\nIF IsPositive(N) THEN [P0] = 1;";
  EXPECT_EQ(tuples_in(rows_of(Modelled(text)), 2),
            tuples_in(rows_of(Modelled(text, {.strength = 0})), 2));
}

TEST(Covering, SeedRowsComeFirstAndAreCompleted) {
  const Numbers sizes{3, 3, 3, 3};
  const auto rows = rows_of(Modelled(model_of(sizes), {}, "P3\tP0\tP1\n2\t1\t2\n\t2\t2\n"));
  EXPECT_THAT(rows[0], ElementsAre(1, 2, testing::_, 2));
  EXPECT_THAT(rows[1], ElementsAre(2, 2, testing::_, testing::_));
  EXPECT_EQ(tuples_in(rows, 2), tuples_in(product_of(sizes), 2));
}

TEST(Covering, ANegativeValueMeetsEachOtherValueButNoOtherNegativeOne) {
  auto rows = rows_of(Modelled("A: 0, 1, ~9\nB: 0, 1, ~9\nC: 0, 1\n"));
  auto allowed = product_of({3, 3, 2});
  std::ranges::for_each(allowed, [](Numbers& row) { std::ranges::replace(row, 2, 9); });
  std::erase_if(allowed, [](const Numbers& row) { return std::ranges::count(row, 9) > 1; });
  EXPECT_EQ(tuples_in(rows, 2), tuples_in(allowed, 2));
  std::erase_if(rows, [](const Numbers& row) { return std::ranges::count(row, 9) > 0; });
  EXPECT_EQ(tuples_in(rows, 2), tuples_in(product_of({2, 2, 2}), 2));
}

} // namespace
} // namespace assay::scenario
