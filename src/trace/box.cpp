#include "trace/box.h"

#include <algorithm>

namespace assay::trace {

void Box::include(const Box& other) {
  if (area() == 0) {
    *this = other;
  } else if (other.area() > 0) {
    *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
             std::max(bottom, other.bottom)};
  }
}

bool Box::contains(const Box& other) const {
  return left <= other.left && top <= other.top && other.right <= right && other.bottom <= bottom;
}

bool Box::overlaps(const Box& other) const {
  return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
}

} // namespace assay::trace
