#include "shop.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace shop {

const char* const kCurrency = "EUR";

int discounted(int cents, int percent) {
  if (percent < 0 || percent > 100) throw std::out_of_range("bad percent");
  return cents - cents * percent / 100;
}

double with_vat(double net) { return net * (1 + kVatRate); }

double shipping(double kilograms) { return 4.5 + 1.25 * kilograms; }

Tier tier_for(int points) {
  if (points >= 1000) return Tier::Gold;
  return points >= 100 ? Tier::Silver : Tier::Basic;
}

bool valid_sku(const std::string& sku) {
  return sku.size() >= 3 && sku.find(' ') == std::string::npos;
}

std::string format_price(int cents) {
  char text[32];
  std::snprintf(text, sizeof text, "%d.%02d", cents / 100, cents % 100);
  return text;
}

bool parse_price(const std::string& text, int* cents) {
  int whole = 0, part = 0;
  if (std::sscanf(text.c_str(), "%6d.%2d", &whole, &part) != 2) return false;
  *cents = whole * 100 + part;
  return true;
}

void split_bill(int cents, int people, int& each, int& rest) {
  if (people < 1) throw BadQuantity("bad quantity");
  each = cents / people;
  rest = cents % people;
}

std::optional<int> coupon_percent(const std::string& code) {
  if (code == "SPRING") return 15;
  return std::nullopt;
}

unsigned loyalty_points(int cents) { return cents > 0 ? cents / 100 : 0; }

void sort_prices(std::vector<int>& prices) { std::sort(prices.begin(), prices.end()); }

int next_order_id() {
  static int last = 0;
  return ++last;
}

void require_open(bool open) {
  if (open) return;
  std::fputs("shop is closed\n", stderr);
  std::abort();
}

void Cart::add(const std::string& sku, int cents, int quantity) {
  if (quantity < 1 || quantity > kMaxQuantity) throw BadQuantity("bad quantity");
  items_.push_back({sku, cents, quantity});
  changed();
}

bool Cart::remove(const std::string& sku) {
  const Item* item = find(sku);
  if (!item) return false;
  items_.erase(items_.begin() + (item - items_.data()));
  changed();
  return true;
}

void Cart::clear() {
  items_.clear();
  changed();
}

int Cart::total() const {
  int sum = 0;
  for (const Item& item : items_) sum += item.cents * item.quantity;
  return sum;
}

const Item* Cart::find(const std::string& sku) const {
  for (const Item& item : items_)
    if (item.sku == sku) return &item;
  return nullptr;
}

std::vector<std::string> Cart::skus() const {
  std::vector<std::string> result;
  for (const Item& item : items_) result.push_back(item.sku);
  return result;
}

void Cart::on_change(std::function<void(int)> listener) { listener_ = std::move(listener); }

void Cart::each(const std::function<void(const Item&)>& visit) const {
  for (const Item& item : items_) visit(item);
}

bool Cart::checkout(Gateway& gateway) {
  if (empty() || !gateway.charge(total())) return false;
  clear();
  return true;
}

void Cart::changed() {
  if (listener_) listener_(total());
}

std::unique_ptr<Cart> make_cart() { return std::make_unique<Cart>(); }

Receipt::Receipt(const Receipt& other) : cents_(other.cents_), reprints_(other.reprints_ + 1) {}

bool Receipt::operator==(const Receipt& other) const { return cents_ == other.cents_; }

}  // namespace shop
