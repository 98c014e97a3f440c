// Finds the tests that can affect each other through files. Each test runs in a clean copy, while
// in the user's own run it finds what the earlier ones have left.
#pragma once

#include "execution/test_set.h"

namespace assay {

/// Sets `is_linked` for each group that looks up what an earlier one leaves, and for that one. A
/// folder that both make only counts among the `shared_folders`.
void link_groups(TestSet& set);

/// Whether a later group looks up one of these files, other than as a set-up that it declares.
bool passes_files_on(const TestSet& set, std::size_t group, const std::set<std::string>& leftovers);

} // namespace assay
