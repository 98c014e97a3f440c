// The first tier of equivalence: whether two screenshots, or two texts, show the same state.
#pragma once

#include "trace/box.h"
#include "trace/picture.h"

namespace assay::trace {

enum class Answer { same, unsure, different };

/// In the order of `Answer`.
const std::vector<std::string>& answer_names();

struct Similarity {
  Answer answer = Answer::different;
  double distance = 1; ///< From 0 to 1, to choose among several that are alike.
};

/// Digits and the like may change only inside the `varying` boxes.
Similarity compare(const Picture& first, const Picture& second, const std::vector<Box>& varying);

/// For texts that differ once they are normalised: unsure if they share most of their words.
Similarity compare(std::string_view first, std::string_view second);

} // namespace assay::trace
