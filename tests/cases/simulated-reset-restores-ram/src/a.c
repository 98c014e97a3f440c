static int boots;
int boot(void) { boots += 1; return boots; }
int low(int mv) { return mv < 3300; }
