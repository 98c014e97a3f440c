/* standards: gnu11 */
int through(int), hex(int), labelled(int);

int main(void) { return through(7) == 7 && hex(1) == 16 && labelled(2) == 2 ? 0 : 1; }
