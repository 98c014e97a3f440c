int check_digit(int n) {
  if (n > 99)
    return (n + 3) % 7;
  return n * 2;
}
