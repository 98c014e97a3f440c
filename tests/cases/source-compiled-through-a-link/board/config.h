#define WIDE 1
#define NAME wide
