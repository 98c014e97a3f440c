#define OFFSET 0
#include "a.h"
unsigned ours(unsigned x) { return shifted(x); }
