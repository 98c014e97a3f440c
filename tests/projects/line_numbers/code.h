static int here(int a) {
  if (a > /* a comment
             of two lines */ 0)
    return __LINE__; /* expect: killed return_value */
  return __LINE__;
}
