#include <sys/resource.h>
#include <unistd.h>
int fee(int);
int main(int argc, char** argv) {
  if (argc > 1) return fee(5) != 10;
  setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0});
  return execl(argv[0], argv[0], "again", (char*)0);
}
