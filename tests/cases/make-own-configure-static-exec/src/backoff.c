#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(int argc, char **argv) {
  char text[16] = "";
  int tries = 0;
  scanf("%d", &tries);
  sprintf(text, "%d", tries > 4 ? 60 : tries * 10);
  execlp("echo", "echo", text, (char *)0);
  _exit(127);
}
