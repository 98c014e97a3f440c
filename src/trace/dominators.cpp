// The dominators of one node need no dominator tree. They all lie on any one path to it, and a node
// of that path is one unless something before it leads past it. That takes linear time.
#include "trace/dominators.h"

#include <algorithm>
#include <cstdint>

namespace assay::trace {
namespace {

constexpr std::size_t none = SIZE_MAX;

std::vector<std::size_t> shortest_path(const Graph& graph, std::size_t entry, std::size_t exit) {
  std::vector<std::size_t> before(graph.size(), none);
  std::vector<std::size_t> queue{entry};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (const std::size_t next : graph[queue[head]]) {
      if (next != entry && before[next] == none) {
        before[next] = queue[head];
        queue.push_back(next);
      }
    }
  }
  std::vector<std::size_t> path;
  for (std::size_t node = exit; node != none; node = before[node]) {
    path.push_back(node);
  }
  std::ranges::reverse(path);
  return path;
}

} // namespace

std::vector<std::size_t> dominators_of(const Graph& graph, std::size_t entry, std::size_t exit) {
  const std::vector<std::size_t> path = shortest_path(graph, entry, exit);
  std::vector<std::size_t> places(graph.size(), none);
  for (std::size_t place = 0; place < path.size(); ++place) {
    places[path[place]] = place;
  }
  std::vector<bool> is_seen(graph.size());
  std::vector<std::size_t> dominators;
  std::size_t farthest = 0;
  for (std::size_t place = 0; place + 1 < path.size(); ++place) {
    if (place > 0 && farthest == place) {
      dominators.push_back(path[place]);
    }
    for (std::vector<std::size_t> open{path[place]}; !open.empty();) {
      const std::size_t node = open.back();
      open.pop_back();
      for (const std::size_t next : graph[node]) {
        if (places[next] != none) {
          farthest = std::max(farthest, places[next]);
        } else if (!is_seen[next]) {
          is_seen[next] = true;
          open.push_back(next);
        }
      }
    }
  }
  return dominators;
}

} // namespace assay::trace
