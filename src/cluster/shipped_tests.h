// The probed tests of a run, as they travel to a node, which learns from them how slow it is.
#pragma once

#include "execution/probe.h"
#include "support/json.h"

namespace assay {

ASSAY_SERIALIZABLE(LimitConfig, memory_mb, output_mb, disk_mb, processes, baseline_seconds)

struct ShippedTests {
  WorkerSite site; ///< With this machine's slowness.
  TestSet set;
  Probe probe;
  LimitConfig limits;
};

/// Times a few of the tests here. The secrets in their environment are left out, and a node takes
/// them from its own.
Json ship_tests(const LockedProject& project, const WorkerSite& site, const TestSet& set,
                const Probe& probe);

/// Times the same few on a worker in `folder`, and fails if they do not pass there.
ShippedTests receive_tests(Json shipped, const Sandbox& sandbox, const fs::path& folder);

} // namespace assay
