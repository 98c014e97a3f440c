int window_next(int size, int lost) {
  if (lost > 0)
    return size / 2;
  return size + 1;
}
