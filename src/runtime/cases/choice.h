/* For frameworks that cannot be told to run one case. The linker puts a function of ours before
   each of theirs that starts or registers a case, and assay's choice comes in a file.
   frameworks/case_log.h gives the format of that file and of the log. Without one, all is as usual.
 */
#ifndef ASSAY_RUNTIME_CASES_CHOICE_H
#define ASSAY_RUNTIME_CASES_CHOICE_H

#include "kernel.h"
#include "protocol.h"

#include <stddef.h>
#include <unistd.h>

/* A program uses only some of a framework. */
#define ASSAY_IF_LINKED __attribute__((weak))

enum AssayMode { ASSAY_UNREAD, ASSAY_UNASKED, ASSAY_LIST = 'l', ASSAY_ALL = 'a', ASSAY_SOME = 's' };

extern char** environ;

static enum AssayMode assay_known_mode;
static const char* assay_log_path;
static const char* assay_choice_end;

static inline const char* assay_next_word(const char* word) {
  while (*word++ != 0) {
  }
  return word;
}

/* It takes the variable out, so that a test program which this one starts runs all its cases. */
static inline const char* assay_take_choice_path(void) {
  const char* path = NULL;
  for (char** variable = environ; variable != NULL && *variable != NULL; ++variable) {
    path = path != NULL ? path : assay_after(*variable, ASSAY_CASES_VARIABLE "=");
    if (path != NULL) {
      variable[0] = variable[1];
    }
  }
  return path;
}

static inline enum AssayMode assay_mode(void) {
  if (assay_known_mode != ASSAY_UNREAD) {
    return assay_known_mode;
  }
  assay_known_mode = ASSAY_UNASKED;
  const char* path = assay_take_choice_path();
  const long file = path != NULL ? ASSAY_CALL(openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC) : -1;
  if (file >= 0) {
    const long size = ASSAY_CALL(lseek, file, 0, SEEK_END);
    const char* choice = assay_map(NULL, size, MAP_PRIVATE, file, 0);
    ASSAY_CALL(close, file);
    if (choice != NULL) {
      assay_known_mode = (enum AssayMode)choice[0];
      assay_log_path = assay_next_word(choice);
      assay_choice_end = choice + size;
    }
  }
  return assay_known_mode;
}

static inline int assay_is_chosen(const char* name) {
  if (assay_mode() != ASSAY_SOME) {
    return assay_mode() != ASSAY_LIST;
  }
  for (const char* word = assay_next_word(assay_log_path); word < assay_choice_end;
       word = assay_next_word(word)) {
    const char* rest = assay_after(word, name);
    if (rest != NULL && *rest == 0) {
      return 1;
    }
  }
  return 0;
}

/* It keeps no descriptor, which a test could close or count. */
static inline void assay_log(const char* event, const char* name) {
  if (assay_mode() == ASSAY_UNASKED) {
    return;
  }
  const long file =
      ASSAY_CALL(openat, AT_FDCWD, assay_log_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  const char* const fields[] = {event, name, ""};
  for (size_t i = 0; i < sizeof fields / sizeof *fields; ++i) {
    ASSAY_CALL(write, file, fields[i], assay_next_word(fields[i]) - fields[i]);
  }
  ASSAY_CALL(close, file);
}

#endif
