/* standards: c99 */
int is_greeting(const char*);

int main(void) { return is_greeting("a b") ? 0 : 1; }
