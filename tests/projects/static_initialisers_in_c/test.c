/* standards: c89 c99 c11 c17 */
int next(int);

int main(void) { return next(1) == 11 ? 0 : 1; }
