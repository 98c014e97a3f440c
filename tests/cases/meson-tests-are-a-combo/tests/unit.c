int lease_renew_at(int, int);
int main(void) { return !(lease_renew_at(100, 60) == 130 && lease_renew_at(100, 4) == 100); }
