int retry_delay(int attempt) {
  if (attempt >= 5)
    return 600;
  return attempt * 100;
}
