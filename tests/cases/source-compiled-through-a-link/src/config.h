#define WIDE 0
#define NAME narrow
