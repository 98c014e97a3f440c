int passed(int points) { return points >= 50; }
int curved(int points) { return points + 7; }
int bonus(int points) { return points * 2; }
