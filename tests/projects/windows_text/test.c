/* standards: c99 */
int grow(int);

int main(void) { return grow(1) == 3 ? 0 : 1; }
