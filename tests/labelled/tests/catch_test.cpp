#include <catch2/catch.hpp>

#include <algorithm>
#include <cmath>
#include <map>

#include "support.h"

using namespace shop;

#define REQUIRE_PRICE(cents, text) REQUIRE(format_price(cents) == (text))
#define REQUIRE_EXISTS(pointer) REQUIRE((pointer) != nullptr)

namespace {

struct RecordingGateway : Gateway {
  bool charge(int cents) override {
    last = cents;
    ++calls;
    return true;
  }
  int balance() const override { return 5000; }
  int last = 0;
  int calls = 0;
};

struct Basket {
  Cart cart = breakfast();
  std::vector<int> prices{300, 500};
};

void check_tier(int points, Tier tier) {
  CHECK(tier_for(points) == tier); // is strict
}

void check_finished(bool finished) {
  CHECK(finished); // is vacuous
}

}  // namespace

TEST_CASE("tiers follow points") { // verdict ok
  check_tier(99, Tier::Basic);
  check_tier(1000, Tier::Gold);
  CHECK(tier_for(500) != Tier::Basic); // is weak
  CHECK(tier_for(100) == tier_for(999)); // is relational
}

TEST_CASE("coupons") { // verdict ok
  SECTION("known") {
    auto percent = coupon_percent("SPRING");
    REQUIRE(*percent == 15); // is strict
    CHECK(percent.value() > 0); // is weak
  }
  SECTION("unknown") {
    CHECK(coupon_percent("WINTER").value_or(-1) == -1); // is strict
  }
  SECTION("to do") {
    REQUIRE(1 == 1); // is vacuous
  }
}

TEST_CASE("shipping") { // verdict ok
  CHECK(shipping(2) == Approx(7.0)); // is strict
  CHECK_THAT(shipping(1), Catch::WithinAbs(5.75, 1e-12)); // is strict
  CHECK(shipping(2) == Approx(7.0).epsilon(0.5)); // is blurry
  CHECK(shipping(4) == Approx(10.0).margin(4.0)); // is blurry
  CHECK(static_cast<int>(shipping(1)) == 5); // is blurry
  CHECK(shipping(0) >= 1.0); // is weak
}

TEST_CASE("bad input throws") { // verdict ok
  Cart cart;
  REQUIRE_THROWS_AS(cart.add("tea", 1, -1), BadQuantity); // is contract
  CHECK_THROWS_WITH(discounted(1, -5), "bad percent"); // is contract
  CHECK_THROWS(discounted(1, 500)); // is contract
}

TEST_CASE("bills split") { // verdict ok
  int each = 0, rest = 0;
  split_bill(1000, 3, each, rest);
  CHECK(each == 333); // is strict
  CHECK(rest == 1); // is strict
  REQUIRE_PRICE(each, "3.33"); // is strict
}

TEST_CASE("prices sort in place") { // verdict ok
  std::vector<int> prices{3, 1, 2};
  const std::vector<int> sorted{1, 2, 3};
  sort_prices(prices);
  REQUIRE(prices == sorted); // is strict
  CHECK(prices.size() == 3); // is structural
}

TEST_CASE("the standard library works") { // verdict vacuous
  std::vector<int> prices{3, 1, 2};
  std::sort(prices.begin(), prices.end());
  CHECK(prices.front() == 1); // is vacuous
  std::map<std::string, int> stock;
  stock["tea"] = 4;
  CHECK(stock.count("tea") == 1); // is vacuous
  std::string sku = "tea";
  CHECK_FALSE(sku.empty()); // is vacuous
}

TEST_CASE("errors are tolerated") { // verdict vacuous
  try {
    discounted(100, 200);
    CHECK(true); // is vacuous
  } catch (...) {
    CHECK(true); // is vacuous
  }
}

TEST_CASE("the cart survives") { // verdict vacuous
  Cart cart = breakfast();
  cart.clear();
  check_finished(true);
  bool success = true;
  REQUIRE(success); // is vacuous
  REQUIRE_FALSE(false); // is vacuous
}

TEST_CASE("totals agree") { // verdict vacuous
  const Cart cart = breakfast();
  const int total = cart.total();
  const int& alias = total;
  CHECK(alias == total); // is vacuous
  CHECK(total - total == 0); // is vacuous
  CHECK(pass_through(total) == total); // is vacuous
  CHECK(cart.skus() == cart.skus()); // is vacuous
  const double gross = with_vat(total);
  CHECK(gross == Approx(gross)); // is vacuous
}

TEST_CASE("anything goes") { // verdict vacuous
  const int cents = GENERATE(0, 100, 250);
  const int price = discounted(cents, 10);
  CHECK((price >= 0 || price < 0)); // is vacuous
  CHECK(format_price(cents).length() >= 0); // is vacuous
  const bool valid = valid_sku("tea");
  CHECK((valid == true || valid == false)); // is vacuous
}

TEST_CASE("the factory returns something") { // verdict vacuous
  auto cart = make_cart();
  REQUIRE(cart); // is vacuous
  REQUIRE_EXISTS(cart.get()); // is vacuous
}

TEST_CASE("checks that never run") { // verdict vacuous
  for (int i = 0; i < 0; ++i) {
    CHECK(loyalty_points(i) == 0); // is vacuous
  }
  if (false) {
    CHECK(valid_sku("tea")); // is vacuous
  }
}

TEST_CASE("clearing") { // verdict empty
  Cart cart = breakfast();
  INFO("total " << cart.total());
  cart.clear();
}

TEST_CASE_METHOD(Basket, "checkout reaches the gateway") { // verdict ok
  RecordingGateway gateway;
  REQUIRE(cart.checkout(gateway)); // is strict
  CHECK(gateway.last == 1100); // is strict
  CHECK(gateway.calls == 1); // is strict
}

TEST_CASE_METHOD(Basket, "the doubles are ready") { // verdict vacuous
  RecordingGateway gateway;
  CHECK(gateway.balance() == 5000); // is vacuous
  CHECK(prices.size() == 2); // is vacuous
}

TEST_CASE_METHOD(Basket, "contents") { // verdict ok
  CHECK_THAT(cart.skus(), Catch::VectorContains(std::string("tea"))); // is structural
  CHECK(cart.size() == 2); // is structural
  CHECK_FALSE(valid_sku("a b")); // is strict
}

SCENARIO("adding then removing") { // verdict ok
  GIVEN("a cart") {
    Cart cart = breakfast();
    const int before = cart.total();
    WHEN("an item comes") {
      cart.add("oil", 700);
      THEN("the total grows by its price") {
        CHECK(cart.total() == before + 700); // is relational
      }
    }
    WHEN("an item comes and goes") {
      cart.add("oil", 700);
      cart.remove("oil");
      const int after = cart.total();
      CHECK(after == before); // is relational
    }
  }
}

TEST_CASE("a throw is noticed") { // verdict ok
  bool threw = false;
  try {
    discounted(100, 200);
  } catch (const std::out_of_range&) {
    threw = true;
  }
  REQUIRE(threw); // is contract
}

TEST_CASE("a listener keeps a history") { // verdict ok
  auto cart = make_cart();
  auto history = std::make_shared<std::vector<int>>();
  cart->on_change([history](int total) { history->push_back(total); });
  cart->add("tea", 300);
  cart->add("jam", 500);
  REQUIRE(history->size() == 2); // is structural
  CHECK(history->back() == 800); // is strict
  CHECK(history->back() == cart->total()); // is relational
  CHECK(history->front() <= 1000); // is weak
}

TEST_CASE("a branch records the answer") { // verdict ok
  int accepted = 0;
  for (const char* sku : {"tea", "x", "a b", "jam"}) {
    if (valid_sku(sku)) ++accepted;
  }
  CHECK(accepted == 2); // is strict
  CHECK(kVatRate == 0.2); // is strict
  CHECK(format_price(150).find('.') != std::string::npos); // is structural
  CHECK_THAT(with_vat(100), Catch::WithinRel(110.0, 0.4)); // is blurry
}
