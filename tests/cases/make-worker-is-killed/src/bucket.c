int bucket_refill(int tokens) {
  if (tokens > 6)
    return 10;
  return tokens + 3;
}
