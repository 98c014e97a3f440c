#define _GNU_SOURCE
#include <string.h>

int has_dot(const char* text) { return *strchrnul(text, '.') != 0; } /* expect: killed relational */
