#include "code.hpp"

void first() { shifted(1.5, {}); }
