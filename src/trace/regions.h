// Where two pictures of one size differ, and whether that matters.
#pragma once

#include "trace/box.h"
#include "trace/similarity.h"

namespace assay::trace {

/// Squares of 8 pixels, row by row.
std::vector<Box> cells_of(const Picture& picture);

class Changes {
public:
  Changes(const Picture& first, const Picture& second);

  /// Of all pixels, those that differ by more than compression explains.
  double share() const { return share_; }
  /// Around changes that lie as close together as the letters of a word.
  std::vector<Box> regions() const;
  /// Same for a caret, and for digits or a spinner that turn into others. Different for something
  /// that only one picture has.
  Answer weigh(const Box& region) const;
  /// Whether compression explains it.
  bool is_noise(const Box& region) const;
  /// The region with the rest of the word or number that it lies in, and some room around that.
  Box word_around(const Box& region) const;

private:
  Box change_in(const Box& cell, std::size_t& count) const;

  const Picture& first_;
  const Picture& second_;
  int noise_;                ///< In brightness.
  std::vector<Box> changed_; ///< For each cell. Empty if nothing has changed there.
  double share_ = 0;
};

} // namespace assay::trace
