#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace shop {

constexpr int kMaxQuantity = 99;
constexpr double kVatRate = 0.2;
extern const char* const kCurrency;

enum class Tier { Basic, Silver, Gold };

struct Item {
  std::string sku;
  int cents = 0;
  int quantity = 1;
};

struct BadQuantity : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

int discounted(int cents, int percent);
double with_vat(double net);
double shipping(double kilograms);
Tier tier_for(int points);
bool valid_sku(const std::string& sku);
std::string format_price(int cents);
bool parse_price(const std::string& text, int* cents);
void split_bill(int cents, int people, int& each, int& rest);
std::optional<int> coupon_percent(const std::string& code);
unsigned loyalty_points(int cents);
void sort_prices(std::vector<int>& prices);
int next_order_id();
void require_open(bool open);

template <class T>
T capped(T value, T limit) {
  return value > limit ? limit : value;
}

class Gateway {
 public:
  virtual ~Gateway() = default;
  virtual bool charge(int cents) = 0;
  virtual int balance() const = 0;
};

class Cart {
 public:
  void add(const std::string& sku, int cents, int quantity = 1);
  bool remove(const std::string& sku);
  void clear();
  int total() const;
  std::size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  const Item* find(const std::string& sku) const;
  std::vector<std::string> skus() const;
  void on_change(std::function<void(int)> listener);
  void each(const std::function<void(const Item&)>& visit) const;
  bool checkout(Gateway& gateway);

 private:
  void changed();
  std::vector<Item> items_;
  std::function<void(int)> listener_;
};

std::unique_ptr<Cart> make_cart();

// A copy keeps the amount and counts as a reprint.
class Receipt {
 public:
  explicit Receipt(int cents) : cents_(cents) {}
  Receipt(const Receipt& other);
  bool operator==(const Receipt& other) const;
  int cents() const { return cents_; }
  int reprints() const { return reprints_; }

 private:
  int cents_;
  int reprints_ = 0;
};

}  // namespace shop
