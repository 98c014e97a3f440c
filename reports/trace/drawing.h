// A model's graph with one run on it, before it becomes DOT or SVG.
#pragma once

#include "trace/checking.h"

namespace assay {

struct TraceDrawing {
  struct Node {
    std::string name;
    /// "end", "essential", "optional", "missing", "unexpected" or "new".
    std::string kind;
    bool is_visited = false;
  };
  struct Edge {
    bool is_known = false; ///< A passing run took it.
    bool is_taken = false;
  };

  /// `run` may be null.
  TraceDrawing(const trace::Model& model, const trace::Check* run);

  std::vector<Node> nodes; ///< The start, success, and then the states.
  std::map<std::pair<std::size_t, std::size_t>, Edge> edges;
};

} // namespace assay
