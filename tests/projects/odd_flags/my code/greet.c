#include <string.h>

int is_greeting(const char* text) { return strcmp(text, GREETING) == 0; } /* expect: killed relational */
