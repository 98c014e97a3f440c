#pragma once

#include <string>
#include <vector>

namespace assay {

/// An id for each key. A key says what a mutant is, never where, so that ids outlive reformatting
/// and edits elsewhere. Equal keys are told apart by their order. An id has 8 digits, or more in
/// the rare case that two would be the same.
std::vector<std::string> assign_ids(const std::vector<std::string>& keys);

} // namespace assay
