// Runs the one case that its environment describes, and prints what it checked.
#include "checkout.h"

#include <cstdlib>
#include <iostream>
#include <sstream>

namespace {

using namespace shop;

std::string slot(const std::string& name) {
  const char* value = std::getenv(("ASSAY_SLOT_" + name).c_str());
  return value != nullptr ? value : "";
}

void check(const char* name, int found, int expected) {
  std::cout << R"({"check": ")" << name << R"(", "passed": )" << std::boolalpha
            << (found == expected) << R"(, "message": "found )" << found << ", expected "
            << expected << "\"}\n";
}

void metric(const char* name, int value) {
  std::cout << R"({"metric": ")" << name << R"(", "value": )" << value << "}\n";
}

Basket basket_of_case() {
  const std::map<std::string, Payment> payments{
      {"card", Payment::card}, {"wallet", Payment::wallet}, {"invoice", Payment::invoice}};
  const std::map<std::string, Shipping> ways{{"standard", Shipping::standard},
                                             {"express", Shipping::express},
                                             {"pickup", Shipping::pickup}};
  return {std::stoi(slot("CENTS")), payments.at(slot("PAYMENT")), ways.at(slot("SHIPPING")),
          slot("CUSTOMER") == "member", slot("COUPON") == "yes"};
}

/// The shop's price list, written apart from the code that it checks.
int listed_price(const Basket& basket) {
  const std::map<std::string, int> postage{{"standard guest", basket.cents < 5000 ? 400 : 0},
                                           {"express guest", 1200},
                                           {"express member", basket.has_coupon ? 1200 : 500}};
  const auto listed = postage.find(slot("SHIPPING") + " " + slot("CUSTOMER"));
  const int fee = slot("PAYMENT") == "invoice" && slot("SHIPPING") != "pickup" ? 150 : 0;
  const int discount = basket.has_coupon ? basket.cents / 10 : 0;
  return basket.cents - discount + fee + (listed != postage.end() ? listed->second : 0);
}

/// Takes one step, and moves `expected` on. False if the status is not the one that it should be.
bool take(const std::string& step, Checkout& checkout, bool times_out, State& expected) {
  if (step == "cancel") {
    expected = State::cancelled;
    return checkout.cancel() == Status::ok;
  }
  const Status status = step == "pay" ? checkout.pay() : checkout.retry();
  if (expected != (step == "pay" ? State::open : State::pending) || slot("CENTS") == "0") {
    return status == Status::refused;
  }
  expected = times_out ? State::pending : State::paid;
  return status == (times_out ? Status::try_again : Status::ok);
}

void run_case() {
  const Basket basket = basket_of_case();
  Gateway gateway;
  Checkout checkout(basket, gateway);
  State expected = State::open;
  int wrong_statuses = 0;
  int number = 0;
  std::istringstream steps(slot("STEPS").empty() ? "pay" : slot("STEPS"));
  for (std::string step; std::getline(steps, step, ',');) {
    gateway.loses_answers = slot("TIMEOUT_AT") == std::to_string(++number);
    wrong_statuses += take(step, checkout, gateway.loses_answers, expected) ? 0 : 1;
  }
  check("statuses", wrong_statuses, 0);
  // What the provider has stored, whatever the shop has answered.
  int booked = 0;
  for (const auto& [key, cents] : gateway.charges) {
    booked += cents;
  }
  const bool owes = expected == State::paid || expected == State::pending;
  check("cents-booked", booked, owes ? listed_price(basket) : 0);
  metric("booked", booked);
  metric("calls", gateway.calls);
}

} // namespace

int main() {
  try {
    run_case();
  } catch (const std::exception& error) {
    std::cerr << "This is no case of the checkout's models: " << error.what() << "\n";
    return 2;
  }
}
