// A savings calculator. Its rules are made up for this example. Money is in whole euros.
#pragma once

namespace retirement {

struct Saver {
  int age = 0;
  long salary = 0;
  int percent_saved = 0;
  long balance = 0;
};

/// What may be paid in during one year. From the age of 50 it is more.
long yearly_limit(int age);

/// The saver's own payment for one year, up to the limit. Throws for a share outside 0 to 100.
long contribution(const Saver& saver);

/// The employer adds half of what is saved, on the first 6% of the salary.
long employer_match(const Saver& saver);

/// The balance on reaching `age`. Each year it earns interest, and then the payments arrive.
long balance_at(Saver saver, int age, int interest_percent);

/// What is left of a withdrawal. Before 60 it costs 10%, except in hardship.
long after_penalty(long amount, int age, bool hardship);

} // namespace retirement
