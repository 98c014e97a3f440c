#include "retirement.h"

#include <algorithm>
#include <stdexcept>

namespace retirement {

long yearly_limit(int age) {
  if (age >= 50) {
    return 30'000;
  }
  return 22'500;
}

long contribution(const Saver& saver) {
  if (saver.percent_saved < 0 || saver.percent_saved > 100) {
    throw std::invalid_argument("the share must be from 0 to 100");
  }
  const long wanted = saver.salary * saver.percent_saved / 100;
  return std::min(wanted, yearly_limit(saver.age));
}

long employer_match(const Saver& saver) {
  const int matched_percent = std::min(saver.percent_saved, 6);
  return saver.salary * matched_percent / 100 / 2;
}

long balance_at(Saver saver, int age, int interest_percent) {
  for (; saver.age < age; ++saver.age) {
    saver.balance += saver.balance * interest_percent / 100;
    saver.balance += contribution(saver) + employer_match(saver);
  }
  return saver.balance;
}

long after_penalty(long amount, int age, bool hardship) {
  if (age < 60 && !hardship) {
    return amount - amount / 10;
  }
  return amount;
}

} // namespace retirement
