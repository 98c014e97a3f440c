// assay: ignore-begin literal condition relational function_body return_value -- only lines matter
template <typename F> int call(F f) { return f(); }

int branches(int a) {
  int total = 0;
  if (a < 0) return -1;
  if (a == 1) {
    total = 1;
  } else if (a == 2) {
    total = 2;
  } else {
    total = 3;
  }
  if (a > 5 &&
      a < 9) total = 4;
  if (a > 100)
    total = 5;
  else
    total += a; // expect: killed compound_assignment
  return total;
}

int loops(int a) {
  while (a > 50) {
    a = 0;
  }
  for (;;) {
    if (a == 3)
      break;
    a = 9;
  }
  do {
    a += 0;
  } while (a == 0);
  switch (a) {
  case 3: a = 4; break;
  case 4:
    return 0;
  default: return 1;
  }
  if (a == 0)
    call([] {
      return 7;
    });
  return call(
      [a] { return a; });
}

int never_called()
{
  return 1;
}
// assay: ignore-end
