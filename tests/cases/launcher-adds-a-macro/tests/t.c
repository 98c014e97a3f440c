int weight(char);
int main(void) { return weight((char)200) != 2 || weight('a') != 1; }
