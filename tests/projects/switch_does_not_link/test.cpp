// standards: c++11
bool same(int, int);

int main() { return same(1, 1) && !same(1, 2) ? 0 : 1; }
