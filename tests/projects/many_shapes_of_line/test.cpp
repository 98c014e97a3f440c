// standards: c++11
int branches(int);
int loops(int);

int main() { return branches(1) == 2 && loops(3) == 4 ? 0 : 1; }
