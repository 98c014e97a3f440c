/* standards: gnu99 */
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
  char* arguments[] = {"./tool", 0};
  char* empty_environment[] = {0};
  int status = 0;
  if (fork() == 0) execve("./tool", arguments, empty_environment);
  wait(&status);
  return WEXITSTATUS(status) == 3 ? 0 : 1;
}
