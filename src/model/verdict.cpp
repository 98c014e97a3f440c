#include "model/verdict.h"

namespace assay {

std::string name_of(Status status) {
  return Json(status).get<std::string>();
}

std::string name_of(Method method) {
  return Json(method).get<std::string>();
}

bool is_detected(Status status) {
  return status == Status::killed || status == Status::timeout;
}

bool is_undetected(Status status) {
  return status == Status::survived || status == Status::no_coverage;
}

} // namespace assay
