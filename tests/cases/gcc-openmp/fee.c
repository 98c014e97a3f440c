#include <omp.h>
int fee(int days) { return days * omp_get_num_threads(); }
int twice(int a) { return a + a; }
