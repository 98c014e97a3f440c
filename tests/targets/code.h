int clamp(int value, int most);
int sum_to(int last);
int is_high(char byte);
int is_huge(unsigned long size);
