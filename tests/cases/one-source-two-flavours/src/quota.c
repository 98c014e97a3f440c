int QUOTA(int users) {
  if (users < 1)
    return 0;
#ifdef PRO
  return users * 100 + 50;
#else
  return users + 5;
#endif
}
