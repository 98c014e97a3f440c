int peak_headroom(int level) {
  if (level > 90)
    return 0;
  return 100 - level;
}
