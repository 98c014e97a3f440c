#include "execution/test_set.h"

#include <algorithm>

namespace assay {

TestBatch merge_batches(const std::vector<const TestBatch*>& batches) {
  TestBatch merged{.program = batches[0]->program};
  for (const TestBatch* batch : batches) {
    merged.tests.push_back(batch->tests[0]);
    merged.steps += batch->steps;
    add_needs(merged.needs, batch->needs);
  }
  return merged;
}

Command command_with(const TestCommand& command, const Arguments& more) {
  Command result{command.argv, command.directory, command.environment};
  result.argv.insert(std::ranges::find(result.argv, "--"), more.begin(), more.end());
  return result;
}

} // namespace assay
