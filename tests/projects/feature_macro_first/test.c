/* standards: c89 c99 c11 c17 */
int has_dot(const char*);

int main(void) { return has_dot("a.b") && !has_dot("ab") ? 0 : 1; }
