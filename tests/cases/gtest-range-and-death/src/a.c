int lanes(int width) { return width - 2; }
int exit_code(int err) { return err > 0 ? 3 : 0; }
