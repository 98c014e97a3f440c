#pragma once

#include <cstddef>
#include <cstdio>
#include <map>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace shop {

enum class Size { small, medium, large };

struct Item {
  std::string name;
  double price;
  Size size;
};

struct SoldOut : std::runtime_error {
  using std::runtime_error::runtime_error;
};

Size size_for(unsigned grams);
bool is_wholesale(int price, int count);
float half(float value);
double total(const std::vector<Item>& items, std::optional<double> discount);
std::optional<Item> cheapest(const std::vector<Item>& items);
std::map<std::string, int> count_words(const std::vector<std::string>& words);
bool is_coupon(std::string_view code);
bool divide(int dividend, int divisor, int& quotient, int* remainder);
int checksum(const unsigned char* bytes, std::size_t size);
void shout(char* text);
void print_label(std::ostream& out, char grade);

class Stock {
public:
  explicit Stock(int count) : count_(count) {}
  void take(int count);
  [[nodiscard]] int count() const { return count_; }
  static long boxes_for(long count);

private:
  bool has(int count) const;
  int count_;
};

// No test may be written for these.
int larger(int a, int b);
int lucky_number(int base);
long seconds_until(long deadline);
int ticket();
int unset(bool which);
int first_byte(std::FILE* file);

} // namespace shop
