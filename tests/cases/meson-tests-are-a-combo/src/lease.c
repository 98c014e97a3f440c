int lease_renew_at(int start, int length) {
  if (length < 10)
    return start;
  return start + length / 2;
}
