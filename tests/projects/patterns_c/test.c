#include "code.h"

#include <assert.h>
#include <limits.h>

void release(int* handles) { --*handles; }
char next(const char** text) { return *(*text)++; }

int main(void) {
  int one = 1;
  char letter = 'a';
  assert(first(&one) == 1 && first(NULL) == -1);
  assert(is_set(&one) && !is_set(NULL) && !is_unset(&one) && is_unset(NULL));
  assert(slot(2, 3) == 2 && slot(3, 3) == -1 && checked(1) == 1 && checked(5) == 9);
  assert(is_digit('5') && !is_digit(' '));
  assert(middle(INT_MAX - 4, INT_MAX) == INT_MAX - 2 && area(100000, 100000) == 10000000000L);
  assert(share(1, 2) == 0.5 && half(3) == 1.5 && nearest(1.75) == 2 && nearest_whole(1.75) == 2);
  assert(pages(5, 4) == 2 && is_near(1, 1.25) && !is_near(1, 3) && scaled(1, 2, 3) == 91);
  assert(with_flag(1) == 5 && byte('\xff') == 255 && port(0x100) == 1);
  assert(bytes(NULL, 2) == 200 && big_size() == 100 && room("ab") == 3);
  copy(&letter, "b");
  assert(letter == 'b' && is_yes("yes") && !is_yes("yesterday") && is_same("a", "A"));
  assert(use(&one, 1) == 1 && one == 0);
  assert(weight('a', 0) == 1 && letters("a b", 0) == 2);
  assert(distance(1, 2, 0) == 1 && twice_the_distance(3, 1) == 4);
  return 0;
}
