// Ctrl-C and its kin. The signals stay blocked and pending, and long waits ask for them, so that
// the stack unwinds and every child process is ended by its owner.
#pragma once

namespace assay {

/// Call before any thread starts.
void defer_interrupts();
void throw_if_interrupted();
/// For a command that has been interrupted, and still has something to deliver.
void dismiss_interrupts();

} // namespace assay
