/* What assay and the code inside a program under test agree on. Included from C and from C++. */
#ifndef ASSAY_RUNTIME_PROTOCOL_H
#define ASSAY_RUNTIME_PROTOCOL_H

#include <stdint.h>

/* All processes of one test map a file with a header and one byte for each point. This is its name
   in `.assay`. The programs that a build runs map one in the shared work copy. */
#define ASSAY_STATE_OF_TESTS "io/state"
#define ASSAY_STATE_OF_BUILD "build-state"
/* Names that file, for a program that reads it itself. */
#define ASSAY_STATE_VARIABLE "ASSAY_STATE"
/* A process that cannot map it looks this path up. The broker sees that, whatever the process has
   lost: its user, its root folder or its descriptors. */
#define ASSAY_SIGN_OF_SILENCE "/.assay-unreported"
/* Holds the descriptor on which a program is asked to be a fork server. */
#define ASSAY_SERVER_VARIABLE "ASSAY_FORK_SERVER"
/* Names the file that says which cases to run: see frameworks/case_log.h. */
#define ASSAY_CASES_VARIABLE "ASSAY_CASES"

enum {
  /* A multiple of every page size, so that the points can be mapped by themselves. */
  ASSAY_HEADER_SIZE = 1 << 16,
  ASSAY_MAX_POINTS = 1 << 23
};

/* A point is a coverage hook or a mutant's switch. A probe run starts with every point
   UNREACHED, and each turns OFF once there is nothing more to learn from it. OFF is zero, so that
   a program without a state file behaves as the original. */
enum AssayPointState {
  ASSAY_POINT_OFF = 0,
  ASSAY_POINT_ON = 1, /* The active mutant. prelude.h repeats this value. */
  ASSAY_POINT_UNREACHED = 2,
  ASSAY_POINT_REACHED = 3, /* Reached, but the mutant would have made no difference so far. */
  ASSAY_POINT_ABORT = 4,   /* A control with a known answer: the program aborts here. */
  ASSAY_POINT_STOP = 5,    /* A leader stops here if the mutant would make a difference. */
  ASSAY_POINT_AWAITED = 6  /* One of several active mutants. It turns ON once it has run. */
};

struct AssayHeader {
  uint64_t steps;       /* Function calls and loop turns so far. */
  uint64_t step_budget; /* 0 for none. */
  /* Past its budget, a process may go on until it has used this much. Load affects neither. */
  uint64_t cpu_nanoseconds;
  /* The first point in use, and the one after the last. A function that has none of them may run
     its plain body. */
  uint32_t window[2];
  uint32_t attached; /* Some process has mapped the file. */
  uint32_t mutant_ran;
  uint32_t out_of_steps;
  uint32_t had_threads;     /* When the steps ran out. */
  uint32_t layout;          /* Each number puts the stack and the heap at other addresses. */
  int32_t leader;           /* The one process that may stop. It notes that itself. */
  uint64_t steps_for_proof; /* After these, and twice as many, it looks for an endless loop. */
};

/* A fork server says that it is ready. A request is a 32-bit size and then its kind; before `main`,
   the folder and the arguments follow, each ending in a zero byte. The child sends its id. */
enum AssayRequest {
  ASSAY_RUN = 'r', /* The server waits for the child, and sends its AssayExit. */
  /* The server ends, and the child is the leader: it keeps the channel, and becomes the server at
     its next stop. */
  ASSAY_LEAD = 'l'
};

enum {
  ASSAY_SERVER_READY = 0x41535359,
  ASSAY_LEADER_CHANNEL = 200 /* Out of the way of the program's own descriptors. */
};

struct AssayReady {
  int32_t greeting;
  uint32_t point; /* At which it has stopped; 0 before `main`. */
};

struct AssayExit {
  int32_t status;
  int32_t peak_kilobytes;
};

#endif
