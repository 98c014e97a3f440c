#include "shop.h"

#include <cstdlib>
#include <ctime>

namespace shop {

static bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

Size size_for(unsigned grams) {
  return grams < 250 ? Size::small : grams <= 4711 ? Size::medium : Size::large;
}

bool is_wholesale(int price, int count) {
  if (3 * price + count - 17 >= 90001) {
    return true;
  }
  return false;
}

float half(float value) {
  return value / 2;
}

double total(const std::vector<Item>& items, std::optional<double> discount) {
  double sum = 0;
  for (const Item& item : items) {
    sum += item.size == Size::large ? item.price + 4.5 : item.price;
  }
  return discount ? sum - *discount : sum;
}

std::optional<Item> cheapest(const std::vector<Item>& items) {
  std::optional<Item> best;
  for (const Item& item : items) {
    if (!best || item.price < best->price) {
      best = item;
    }
  }
  return best;
}

std::map<std::string, int> count_words(const std::vector<std::string>& words) {
  std::map<std::string, int> counts;
  for (const std::string& word : words) {
    ++counts[word];
  }
  return counts;
}

bool is_coupon(std::string_view code) {
  return code.size() == 6 && code.substr(0, 5) == "SAVE-" && is_digit(code[5]);
}

bool divide(int dividend, int divisor, int& quotient, int* remainder) {
  if (divisor == 0) {
    return false;
  }
  quotient = dividend / divisor;
  if (remainder != nullptr) {
    *remainder = dividend % divisor;
  }
  return true;
}

int checksum(const unsigned char* bytes, std::size_t size) {
  int sum = 0;
  for (std::size_t i = 0; i < size; ++i) {
    sum ^= bytes[i];
  }
  return sum;
}

void shout(char* text) {
  for (; *text != '\0'; ++text) {
    *text = *text == '.' ? '!' : *text;
  }
}

void print_label(std::ostream& out, char grade) {
  out << (grade == 'A' ? "best" : "good");
}

bool Stock::has(int count) const {
  return count <= count_;
}

void Stock::take(int count) {
  if (!has(count)) {
    throw SoldOut("sold out");
  }
  count_ -= count;
}

long Stock::boxes_for(long count) {
  return (count + 11) / 12;
}

int larger(int a, int b) {
  return a > b ? a : b;
}

int lucky_number(int base) {
  return base + std::rand() % 2;
}

long seconds_until(long deadline) {
  return deadline - std::time(nullptr);
}

int ticket() {
  static int last = 0;
  return ++last;
}

int unset(bool which) {
  int values[3];
  values[0] = 5;
  return values[which ? 1 : 2] / 2;
}

int first_byte(std::FILE* file) {
  return std::fgetc(file) + 1;
}

} // namespace shop
