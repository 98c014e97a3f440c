#include <dlfcn.h>

int main(void) {
  int (*multiply)(int, int);
  *(void**)&multiply = dlsym(dlopen("./libcode.so", RTLD_NOW), "multiply");
  return multiply(2, 3) == 6 ? 0 : 1;
}
