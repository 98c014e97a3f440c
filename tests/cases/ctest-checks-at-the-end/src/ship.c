int heavy(int kg) { return kg > 20; }
int postage(int kg) { return kg * 3 + 4; }
int insurance(int value) { return value - 50; }
