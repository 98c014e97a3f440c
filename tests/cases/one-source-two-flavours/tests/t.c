int quota_free(int), quota_pro(int);
int main(void) { return !(quota_free(2) == 7 && quota_pro(1) == 150 && quota_pro(0) == 0); }
