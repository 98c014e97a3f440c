#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "support.h"

using namespace shop;

#define CHECK_COUNTED(value) CHECK((value) >= 0u)
#define CHECK_CLOSE(actual, expected) CHECK(std::fabs((actual) - (expected)) < 1e-9)

namespace {

struct Till {
  Till() {
    cart.on_change([this](int) { ++changes; });
  }
  Cart cart;
  int changes = 0;
  int drawer = 150;
};

int total_of(const Cart& cart) { return cart.total(); }

bool looks_fine(const Cart&) { return true; }

void check_positive(int cents) {
  CHECK_GT(cents, 0); // is weak
}

}  // namespace

TEST_CASE("a table of discounts") { // verdict ok
  const struct {
    int cents, percent, expected;
  } rows[] = {{100, 0, 100}, {100, 30, 70}};
  for (const auto& row : rows) {
    CHECK_EQ(discounted(row.cents, row.percent), row.expected); // is strict
    CHECK_LE(row.percent, 100); // is vacuous
  }
}

TEST_CASE("gross prices") { // verdict ok
  CHECK(with_vat(50) == doctest::Approx(60.0)); // is strict
  CHECK_CLOSE(with_vat(2.5), 3.0); // is strict
  CHECK(with_vat(50) == doctest::Approx(55.0).epsilon(0.3)); // is blurry
  CHECK(std::fabs(with_vat(5) - 6.0) < 2.0); // is blurry
  CHECK(std::floor(with_vat(7)) == 8.0); // is blurry
  CHECK(with_vat(20) == doctest::Approx(2 * with_vat(10))); // is relational
}

TEST_CASE("totals through a function and a lambda") { // verdict ok
  const Cart cart = breakfast();
  CHECK(total_of(cart) == 1100); // is strict
  auto half = [](int cents) { return discounted(cents, 50); };
  CHECK(half(80) == 40); // is strict
  check_positive(cart.total());
  CHECK_NE(format_price(5), ""); // is weak
}

TEST_CASE("visits every line") { // verdict ok
  int units = 0;
  std::vector<std::string> seen;
  breakfast().each([&](const Item& item) {
    units += item.quantity;
    seen.push_back(item.sku);
  });
  CHECK(units == 3); // is strict
  CHECK(seen.size() == 2); // is structural
  CHECK(std::find(seen.begin(), seen.end(), "jam") != seen.end()); // is structural
}

TEST_CASE("order does not matter") { // verdict ok
  Cart a, b;
  a.add("tea", 300);
  a.add("jam", 500);
  b.add("jam", 500);
  b.add("tea", 300);
  CHECK(a.total() == b.total()); // is relational
}

TEST_CASE("receipts copy") { // verdict ok
  const Receipt receipt(900);
  const Receipt copy(receipt);
  CHECK(copy == receipt); // is relational
}

TEST_CASE("refusals") { // verdict ok
  int each = 0, rest = 0;
  SUBCASE("nobody pays") {
    CHECK_THROWS_AS(split_bill(10, 0, each, rest), BadQuantity); // is contract
  }
  SUBCASE("too generous") {
    REQUIRE_THROWS_WITH(discounted(10, 110), "bad percent"); // is contract
  }
  SUBCASE("not a price") {
    int cents = -1;
    CHECK_FALSE(parse_price("free", &cents)); // is strict
    CHECK(cents == -1); // is strict
  }
}

TEST_CASE_FIXTURE(Till, "changes are counted") { // verdict ok
  cart.add("tea", 300);
  cart.clear();
  CHECK(changes == 2); // is strict
}

TEST_CASE_FIXTURE(Till, "the drawer is filled") { // verdict vacuous
  cart.add("tea", 300);
  CHECK(drawer == 150); // is vacuous
  CHECK(looks_fine(cart)); // is vacuous
  CHECK_COUNTED(cart.size()); // is vacuous
}

TEST_CASE("items hold their fields") { // verdict vacuous
  Item item;
  item.cents = 120;
  CHECK(item.cents == 120); // is vacuous
  const Item other{"jam", 500, 2};
  CHECK_EQ(other.quantity, 2); // is vacuous
}

TEST_CASE("points are in range") { // verdict vacuous
  const auto points = loyalty_points(12345);
  CHECK(0 <= points); // is vacuous
  CHECK_FALSE(points < 0); // is vacuous
  CHECK(points <= std::numeric_limits<unsigned>::max()); // is vacuous
  CHECK(points * 0 == 0); // is vacuous
  CHECK_GE(points, points); // is vacuous
}

TEST_CASE("snapshots") { // verdict vacuous
  const std::string text = format_price(1999);
  const std::string snapshot(text);
  CHECK(text == snapshot); // is vacuous
  auto quote = [] { return discounted(640, 25); };
  CHECK(quote() == quote()); // is vacuous
  auto verify = [](int a, int b) {
    CHECK(a == b); // is vacuous
  };
  verify(7, 7);
}

TEST_CASE("the result is overwritten") { // verdict vacuous
  int price = discounted(500, 10);
  price = 450;
  CHECK(price == 450); // is vacuous
  int rounds = 0;
  for (int i = 0; i < 3; ++i) {
    format_price(i);
    ++rounds;
  }
  CHECK(rounds == 3); // is vacuous
  CHECK_MESSAGE(true, "formatted without trouble"); // is vacuous
}

TEST_CASE("carts exist") { // verdict vacuous
  const Cart cart = breakfast();
  const Cart* address = &cart;
  REQUIRE(address != nullptr); // is vacuous
  CHECK(make_cart().get() != nullptr); // is vacuous
}

TEST_CASE("prints a price") { // verdict empty
  MESSAGE(format_price(100));
}

TEST_CASE("gift cards" * doctest::skip()) { // verdict skipped
  CHECK(coupon_percent("GIFT").has_value());
}

TEST_CASE("changed through an alias") { // verdict ok
  std::vector<int> prices{9, 4};
  const std::vector<int> original = prices;
  auto& alias = prices;
  sort_prices(alias);
  CHECK(prices[0] == 4); // is strict
  CHECK(prices != original); // is weak
  CHECK_EQ(prices.size(), 2u); // is structural
}

TEST_CASE("order ids count up") { // verdict ok
  const int first = next_order_id();
  const int second = next_order_id();
  CHECK(second == first + 1); // is relational
  REQUIRE_GE(first, 1); // is weak
  CHECK_UNARY(valid_sku("tea")); // is strict
  CHECK_THROWS(Cart().add("tea", 1, 0)); // is contract
}
