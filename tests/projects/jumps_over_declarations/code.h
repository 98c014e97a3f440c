static int classify(int x) {
  int result = 0;
  switch (x) {
    int scratch;
  case 1:
    scratch = x + 1; /* expect: killed arithmetic */
    result = scratch;
    break; /* expect: killed statement */
  case 2:
    goto done;
  default:
    result = -x;
    break; /* expect: none */
  }
  if (x)
    if (result > x) result++;
    else result--; /* expect: killed statement */
done:
  return result;
}
