static int total;
void record(int units) { total += units; }
int reading(void) { return total; }
int tariff(int units) { return units * 5; }
int overdue(int days) { return days > 30; }
