// Where two pictures of one size differ, and whether that matters.
#pragma once

#include "trace/similarity.h"

namespace assay::trace {

/// Without its right and bottom edges.
struct Box {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  int area() const { return width() * height(); }
  void include(const Box& other);

  template <typename Visit>
  void each(const Visit& visit) const {
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        visit(x, y);
      }
    }
  }
};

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

private:
  Box change_in(const Box& cell, std::size_t& count) const;

  const Picture& first_;
  const Picture& second_;
  int noise_;                ///< In brightness.
  std::vector<Box> changed_; ///< For each cell. Empty if nothing has changed there.
  double share_ = 0;
};

} // namespace assay::trace
