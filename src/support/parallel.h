#pragma once

#include <cstddef>
#include <functional>

namespace assay {

/// The processors that this process may use.
unsigned available_processors();

/// Calls `work(item, thread)` for each item below `count`, in order of start, on up to `threads`
/// threads. The first exception stops new items from starting, and is thrown again here.
void parallel_for(std::size_t count, std::size_t threads,
                  const std::function<void(std::size_t item, std::size_t thread)>& work);

} // namespace assay
