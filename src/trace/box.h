// A rectangle of pixels.
#pragma once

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
  bool contains(const Box& other) const;
  bool overlaps(const Box& other) const;

  template <typename Visit>
  void each(const Visit& visit) const {
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        visit(x, y);
      }
    }
  }
};

} // namespace assay::trace
