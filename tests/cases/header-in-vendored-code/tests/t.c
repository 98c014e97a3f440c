unsigned ours(unsigned), theirs(unsigned);
int main(int argc, char** argv) { return ours(5) != 5 || (argc > 1 && theirs(5) != 7); }
