int fee(int);
static int early;
static void first(void) { early = fee(5); }
__attribute__((section(".preinit_array"), used)) static void (*run_first)(void) = first;
void getenv(void) { __builtin_trap(); }
void open(void) { __builtin_trap(); }
void mmap(void) { __builtin_trap(); }
void read(void) { __builtin_trap(); }
void write(void) { __builtin_trap(); }
void fork(void) { __builtin_trap(); }
void close(void) { __builtin_trap(); }
int main(void) { return early != 10; }
