// What a call could depend on besides its arguments: files, the clock, chance, and memory that
// nobody has set. A test must not, so each is either cut off or made to vary.
#ifndef ASSAY_HARNESS_SURROUNDINGS_H
#define ASSAY_HARNESS_SURROUNDINGS_H

namespace assay_harness {

/// From here on, the process ends if it opens a file or a socket, starts a program, or sleeps.
void cut_off();

/// Each number gives another clock, and other bytes on the stack.
void begin_variation(unsigned number);
/// For the last moment before a call, since reading its arguments writes to the stack too.
void soil_stack();

/// Whether `rand`, or a variable of the environment, has been read since the variation began.
bool has_read_outside();

} // namespace assay_harness

#endif
