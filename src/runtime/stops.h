/* A leader runs a test without any mutant. Where one would first make a difference, the leader
   stops and forks, so that the mutant's run begins there. Part of points.c. */
#ifndef ASSAY_RUNTIME_STOPS_H
#define ASSAY_RUNTIME_STOPS_H

#include "memory_map.h"
#include "server.h"

#include <sys/stat.h>
#include <unistd.h>

struct AssayStop {
  struct AssayMemoryMap map;
  long offsets[ASSAY_DESCRIPTORS_CHECKED]; /* Negative for a descriptor that has none. */
};

/* Beyond those that are checked. See getdents64(2). */
static inline int assay_has_high_descriptor(char* buffer, size_t capacity) {
  enum { LENGTH_AT = 16, NAME_AT = 19 };
  const long folder = ASSAY_CALL(openat, AT_FDCWD, "/proc/self/fd", O_RDONLY | O_DIRECTORY);
  const long size = ASSAY_CALL(getdents64, folder, buffer, capacity);
  ASSAY_CALL(close, folder);
  for (long at = 0; at < size; at += *(const uint16_t*)(buffer + at + LENGTH_AT)) {
    long number = 0;
    for (const char* digit = buffer + at + NAME_AT; *digit >= '0'; ++digit) {
      number = (number * 10) + (*digit - '0');
    }
    if (number >= ASSAY_DESCRIPTORS_CHECKED && number != ASSAY_LEADER_CHANNEL) {
      return 1;
    }
  }
  return size <= 0;
}

/* A child shares each open file with its parent. That is harmless for assay's own pipe, and for a
   file that is only read, once its offset is put back. */
static inline int assay_note_offsets(long* offsets) {
  for (int file = 0; file < ASSAY_DESCRIPTORS_CHECKED; ++file) {
    const long flags = ASSAY_CALL(fcntl, file, F_GETFL);
    offsets[file] = flags < 0 ? flags : ASSAY_CALL(lseek, file, 0, SEEK_CUR);
    const int is_output = file == STDOUT_FILENO || file == STDERR_FILENO;
    if (is_output ? offsets[file] != -ESPIPE
                  : flags >= 0 && ((flags & O_ACCMODE) != O_RDONLY || offsets[file] < 0)) {
      return 0;
    }
  }
  return 1;
}

static inline void assay_restore_offsets(const long* offsets) {
  for (int file = 0; file < ASSAY_DESCRIPTORS_CHECKED; ++file) {
    if (offsets[file] >= 0) {
      ASSAY_CALL(lseek, file, offsets[file], SEEK_SET);
    }
  }
}

/* Changes if one of those files is written, or is replaced to undo what a child has done. */
static inline uint64_t assay_version_of_files(const long* offsets) {
  uint64_t version = 0;
  for (int file = 0; file < ASSAY_DESCRIPTORS_CHECKED; ++file) {
    struct stat status;
    status.st_mode = 0;
    if (offsets[file] >= 0 && ASSAY_CALL(fstat, file, &status) == 0 && !S_ISCHR(status.st_mode)) {
      version = (version * 31) + status.st_nlink;
      version = (version * 1000003) + (uint64_t)status.st_ctim.tv_sec;
      version = (version * 1000000007) + (uint64_t)status.st_ctim.tv_nsec;
    }
  }
  return version;
}

/* Returns in each child, with the points armed anew; or at once, if a fork would not be a true copy
   of this process. */
static inline void assay_stop(uint32_t point, volatile struct AssayHeader* header) {
  if (ASSAY_CALL(getpid, 0) != header->leader || assay_has_children() || assay_has_timer()) {
    return;
  }
  struct AssayStop* stop = (struct AssayStop*)assay_read_memory_map(sizeof *stop);
  if (stop == NULL) {
    return;
  }
  if (!stop->map.has_shared && assay_note_offsets(stop->offsets) &&
      !assay_has_high_descriptor(stop->map.text, sizeof stop->map.text)) {
    const uint64_t version = assay_version_of_files(stop->offsets);
    char kind = 0;
    assay_say_ready(ASSAY_LEADER_CHANNEL, point);
    do {
      assay_receive_request(ASSAY_LEADER_CHANNEL, &kind, sizeof kind);
      if (assay_version_of_files(stop->offsets) != version) {
        assay_give_up();
      }
      assay_restore_offsets(stop->offsets);
      /* The C library does not learn of this fork, so the locks that it holds stay its own. No
         SIGCHLD is sent either. */
    } while (!assay_part_ways(ASSAY_LEADER_CHANNEL, kind, ASSAY_CALL(clone, 0), header));
  }
  ASSAY_CALL(munmap, stop, sizeof *stop);
}

#endif
