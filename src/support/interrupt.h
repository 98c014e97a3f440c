// Ctrl-C and its kin. The signals stay blocked and pending, and long waits ask for them, so that
// the stack unwinds and every child process is ended by its owner.
#pragma once

#include <functional>

namespace assay {

/// Call before any thread starts.
void defer_interrupts();
void throw_if_interrupted();
/// For a command that has been interrupted, and still has something to deliver.
void dismiss_interrupts();

/// Interrupts `work` after that time, and then returns false.
bool finishes_within(double seconds, const std::function<void()>& work);

} // namespace assay
