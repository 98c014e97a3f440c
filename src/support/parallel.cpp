#include "support/parallel.h"

#include "support/interrupt.h"

#include <llvm/Support/Threading.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace assay {

unsigned available_processors() {
  return llvm::hardware_concurrency().compute_thread_count();
}

void parallel_for(std::size_t count, std::size_t threads,
                  const std::function<void(std::size_t, std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_items = [&](std::size_t thread) {
    try {
      for (std::size_t item = next++; item < count; item = next++) {
        throw_if_interrupted();
        work(item, thread);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> running;
  running.reserve(threads);
  for (std::size_t thread = 0; thread < std::min(threads, count); ++thread) {
    running.push_back(std::async(std::launch::async, take_items, thread));
  }
  for (auto& thread : running) {
    thread.get();
  }
}

} // namespace assay
