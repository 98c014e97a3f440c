int insurance(int);
int main(void) { return insurance(80) != 30; }
