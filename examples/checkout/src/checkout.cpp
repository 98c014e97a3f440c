#include "checkout.h"

namespace shop {
namespace {

int postage_of(const Basket& basket) {
  if (basket.shipping == Shipping::pickup) {
    return 0;
  }
  if (basket.shipping == Shipping::express) {
    return basket.is_member && !basket.has_coupon ? 500 : 1200;
  }
  return basket.is_member || basket.cents >= 5000 ? 0 : 400;
}

} // namespace

int price_of(const Basket& basket) {
  int price = basket.cents;
  if (basket.has_coupon) {
    price -= price / 10;
  }
  if (basket.payment == Payment::invoice && basket.shipping != Shipping::pickup) {
    price += 150;
  }
  return price + postage_of(basket);
}

bool Gateway::charge(const std::string& key, int cents) {
  ++calls;
  charges.emplace(key, cents);
  return !loses_answers;
}

void Gateway::refund(const std::string& key) {
  ++calls;
  charges.erase(key);
}

Status Checkout::charge() {
  state_ = gateway_.charge(key_, price_of(basket_)) ? State::paid : State::pending;
  return state_ == State::paid ? Status::ok : Status::try_again;
}

Status Checkout::pay() {
  if (state_ != State::open || basket_.cents <= 0) {
    return Status::refused;
  }
  return charge();
}

Status Checkout::retry() {
  if (state_ != State::pending) {
    return Status::refused;
  }
#ifdef PLANT_DOUBLE_CHARGE
  key_ += "-again";
#endif
  return charge();
}

Status Checkout::cancel() {
  if (state_ == State::paid || state_ == State::pending) {
    gateway_.refund(key_);
  }
  state_ = State::cancelled;
  return Status::ok;
}

} // namespace shop
