/* How assay, the preloaded library and the compiler shim find each other. For C and C++. */
#ifndef ASSAY_HELPER_SHIM_PROTOCOL_H
#define ASSAY_HELPER_SHIM_PROTOCOL_H

/* The helper program. While this is set, every compiler that starts goes through it. */
#define ASSAY_HELPER_VARIABLE "ASSAY_HELPER"
/* Set if the build is instrumented: the state file that its programs look for by default. */
#define ASSAY_INSTRUMENT_VARIABLE "ASSAY_INSTRUMENT"
/* The file to which each compiler run is appended, as a CompilerRun in CBOR after its size. */
#define ASSAY_LOG_VARIABLE "ASSAY_COMPILER_LOG"

#endif
