/* A program that can be a fork server. It prints a line before `main`, and then runs its argument
   as a shell script. */
#include <stdio.h>
#include <unistd.h>

__attribute__((constructor)) static void greet(void) {
  puts("early");
  fflush(stdout);
}

int main(int argc, char** argv) {
  if (argc == 2) {
    execl("/bin/sh", "sh", "-c", argv[1], (char*)NULL);
  }
  return 127;
}
