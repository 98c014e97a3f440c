#ifndef ASSAY_RUNTIME_THREADS_H
#define ASSAY_RUNTIME_THREADS_H

#include <sys/stat.h>

/* The folder has two links of its own, and one for each thread. In doubt, the answer is yes. */
static inline int assay_has_threads(void) {
  struct stat tasks;
  return stat("/proc/self/task", &tasks) != 0 || tasks.st_nlink > 3;
}

#endif
