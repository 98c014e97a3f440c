#pragma once

#include <map>
#include <string>

namespace shop {

enum class Payment { card, wallet, invoice };
enum class Shipping { standard, express, pickup };

struct Basket {
  int cents = 0;
  Payment payment = Payment::card;
  Shipping shipping = Shipping::standard;
  bool is_member = false;
  bool has_coupon = false;
};

int price_of(const Basket& basket);

/// The payment provider. It books one charge for each key, however often it is asked.
struct Gateway {
  /// False if the answer was lost. The charge is booked all the same.
  bool charge(const std::string& key, int cents);
  void refund(const std::string& key);

  std::map<std::string, int> charges;
  bool loses_answers = false;
  int calls = 0;
};

enum class Status { ok, try_again, refused };
enum class State { open, pending, paid, cancelled };

class Checkout {
public:
  Checkout(const Basket& basket, Gateway& gateway) : basket_(basket), gateway_(gateway) {}

  Status pay();
  /// For a payment whose answer was lost.
  Status retry();
  Status cancel();
  State state() const { return state_; }

private:
  Status charge();

  Basket basket_;
  Gateway& gateway_;
  State state_ = State::open;
  std::string key_ = "order";
};

} // namespace shop
