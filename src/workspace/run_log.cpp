#include "workspace/run_log.h"

#include "support/secrets.h"

#include <algorithm>
#include <malloc.h>

namespace assay {

void RunLog::warn(const std::string& text) {
  const std::string message = hide_secrets(console.with_own_paths(text));
  if (std::ranges::find(warnings_, message) == warnings_.end()) {
    console.warn(message);
    warnings_.push_back(message);
  }
}

Phase::~Phase() {
  auto entry = std::ranges::find(log_.times_, name_, &PhaseTime::phase);
  if (entry == log_.times_.end()) {
    entry = log_.times_.insert(entry, {name_});
  }
  entry->seconds += clock_.seconds();
  entry->cpu_seconds += cpu_seconds_so_far() - cpu_at_start_;
  // What one phase's threads have freed is of no use to the next phase's, which have other arenas.
  malloc_trim(0);
}

} // namespace assay
