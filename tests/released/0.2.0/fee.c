int fee(int days) {
  if (days > 3) {
    return days * 2;
  }
  return days * 0;
}
