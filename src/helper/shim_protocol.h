/* How assay, the preloaded library and the compiler shim find each other. For C and C++. */
#ifndef ASSAY_HELPER_SHIM_PROTOCOL_H
#define ASSAY_HELPER_SHIM_PROTOCOL_H

/* The helper program. While this is set, every compiler that starts goes through it. */
#define ASSAY_HELPER_VARIABLE "ASSAY_HELPER"
/* Set if the build is instrumented: the folder in which its programs find their state file. */
#define ASSAY_INSTRUMENT_VARIABLE "ASSAY_INSTRUMENT"
/* In that folder: the sources that the optimiser would take too long over. An object in CBOR, whose
   values are the files that hold most of their hooks. */
#define ASSAY_HEAVY_SOURCES "shared/heavy-sources"
/* Set if the sources hold no hooks, and are to be compiled with just the project's own flags. */
#define ASSAY_OWN_FLAGS_VARIABLE "ASSAY_OWN_FLAGS"
/* Set if tests run on an emulator of a whole ARM system. */
#define ASSAY_EMULATOR_VARIABLE "ASSAY_EMULATOR"
/* Set if all that is compiled and linked is to have AddressSanitizer and
 * UndefinedBehaviorSanitizer. */
#define ASSAY_SANITIZE_VARIABLE "ASSAY_SANITIZE"
/* A folder of objects that stand in for what the compiler would make: see `substitute_name`. */
#define ASSAY_SUBSTITUTES_VARIABLE "ASSAY_SUBSTITUTES"
/* The file to which each compiler run is appended: see records.h. */
#define ASSAY_LOG_VARIABLE "ASSAY_COMPILER_LOG"
/* Set while a test target is rehearsed (see rehearsal.h): the folder whose programs must not run.
 */
#define ASSAY_REHEARSAL_VARIABLE "ASSAY_REHEARSAL"
/* Added to the name of the compilers' log, for the log of what a rehearsal would have run. */
#define ASSAY_REHEARSAL_LOG_ENDING ".tests"

#endif
