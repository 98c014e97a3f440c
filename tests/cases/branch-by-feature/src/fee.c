int fee(int days) {
#if __has_attribute(noclone)
  return days > 3 ? days * 2 : 0;
#else
  return days + 7;
#endif
}
