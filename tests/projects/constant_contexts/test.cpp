// standards: c++11 c++14 c++17 c++20
int sizes();
int pick(int);

int main() { return sizes() == 12 && pick(1) == 7 ? 0 : 1; }
