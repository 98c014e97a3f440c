#include <stddef.h>

struct Big {
  char bytes[100];
};

/* From the test. */
void release(int* handles);
char next(const char** text);

int first(const int* p);
int is_set(const int* p);
int is_unset(const int* p);
int slot(int index, int count);
int checked(int index);
int is_digit(int c);
int middle(int low, int high);
long area(int w, int h);
double share(int part, int all);
double half(int n);
double nearest(double x);
long nearest_whole(double x);
int pages(int n, int size);
int is_near(double a, double b);
int scaled(int a, int b, int c);
int with_flag(int flags);
int byte(char c);
unsigned port(unsigned short raw);
size_t bytes(const struct Big* p, size_t n);
size_t big_size(void);
size_t room(const char* s);
void copy(char* to, const char* from);
int is_yes(const char* s);
int is_same(const char* a, const char* b);
int use(int* handles, int fails);
int weight(int kind, int sum);
int letters(const char* s, int count);
int distance(int a, int b, int ask);
int twice_the_distance(int a, int b);
