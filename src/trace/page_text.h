#pragma once

#include "support/json.h"

#include <deque>
#include <vector>

namespace assay::trace {

/// Reads Playwright's snapshots of one frame, which refer to the parts of earlier ones.
class PageText {
public:
  /// What a visitor would read, a line for each block, with controls in brackets. Throws a
  /// `std::exception` if the snapshot is damaged.
  std::string read(Json html);

private:
  struct Snapshot {
    Json html;
    std::vector<const Json*> nodes; ///< Children first, without the references.
  };

  void write(const Json& node, std::size_t snapshot, std::size_t depth);

  std::deque<Snapshot> snapshots_;
  std::string text_;
  std::size_t visits_ = 0;
};

} // namespace assay::trace
