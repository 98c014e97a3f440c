/* How assay, the preloaded library and the compiler shim find each other. For C and C++. */
#ifndef ASSAY_HELPER_SHIM_PROTOCOL_H
#define ASSAY_HELPER_SHIM_PROTOCOL_H

/* The helper program. While this is set, every compiler that starts goes through it. */
#define ASSAY_HELPER_VARIABLE "ASSAY_HELPER"
/* Set if the build is instrumented: the folder in which its programs find their state file. */
#define ASSAY_INSTRUMENT_VARIABLE "ASSAY_INSTRUMENT"
/* Set if the sources hold no hooks, and are to be compiled with just the project's own flags. */
#define ASSAY_OWN_FLAGS_VARIABLE "ASSAY_OWN_FLAGS"
/* The file to which each compiler run is appended, as a CompilerRun in CBOR after its size. */
#define ASSAY_LOG_VARIABLE "ASSAY_COMPILER_LOG"

#endif
