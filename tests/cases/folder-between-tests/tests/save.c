void save_bill(int);
int main(void) { save_bill(5); }
