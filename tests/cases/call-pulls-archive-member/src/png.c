extern int drivers;
void png_anchor(void) {}
__attribute__((constructor)) static void enrol(void) { drivers = 1; }
