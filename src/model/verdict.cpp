#include "model/verdict.h"

namespace assay {

bool is_detected(Status status) {
  return status == Status::killed || status == Status::timeout;
}

bool is_undetected(Status status) {
  return status == Status::survived || status == Status::no_coverage;
}

} // namespace assay
