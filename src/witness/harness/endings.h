// How one run of a script has ended. Both assay and its harness include this.
#ifndef ASSAY_HARNESS_ENDINGS_H
#define ASSAY_HARNESS_ENDINGS_H

namespace assay_harness {

enum class Ending {
  unusable, ///< It leaks, or gives too much.
  finished, ///< It may have thrown.
  crashed,  ///< As it would in an ordinary build.
  hung,     ///< It ran out of steps.
  tripped,  ///< A sanitizer has stopped it, or it called `exit`.
  unsteady, ///< It depends on more than its arguments.
  blocked,  ///< It waits for something.
};

} // namespace assay_harness

#endif
