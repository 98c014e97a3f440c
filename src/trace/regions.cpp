#include "trace/regions.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <set>
#include <utility>

namespace assay::trace {
namespace {

constexpr int cell_side = 8;

using Sums = std::array<int, 3>;

void add(Sums& sums, const Picture::Colour& colour) {
  std::ranges::transform(sums, colour, sums.begin(), std::plus());
}

/// Between two mean colours, in the channel where it is largest.
int distance(const Sums& first, int first_count, const Sums& second, int second_count) {
  int largest = 0;
  for (std::size_t channel = 0; channel < first.size(); ++channel) {
    largest = std::max(largest,
                       std::abs((first[channel] / first_count) - (second[channel] / second_count)));
  }
  return largest;
}

/// The median brightness of its rim.
int background_of(const Picture& picture, const Box& box) {
  std::vector<int> rim;
  box.each([&](int x, int y) {
    if (x == box.left || x == box.right - 1 || y == box.top || y == box.bottom - 1) {
      rim.push_back(picture.brightness(x, y));
    }
  });
  std::ranges::sort(rim);
  return rim[rim.size() / 2];
}

/// The rows in which a line comes in from a side, as a button's border does. It would join the
/// glyphs into one.
template <typename IsInk>
std::set<int> ruled_rows(const Box& box, const IsInk& is_ink) {
  std::set<int> rows;
  for (int y = box.top; y < box.bottom; ++y) {
    int left = box.left;
    int right = box.right;
    while (left < right && is_ink(left, y)) {
      ++left;
    }
    while (left < right && is_ink(right - 1, y)) {
      --right;
    }
    if (2 * (right - left) < box.width()) {
      rows.insert(y);
    }
  }
  return rows;
}

/// What stands out from the background in a box.
struct Ink {
  Ink(const Picture& picture, const Box& box, int noise) {
    const int background = background_of(picture, box);
    const auto is_ink = [&](int x, int y) {
      return std::abs(picture.brightness(x, y) - background) > 2 * noise;
    };
    const std::set<int> ruled = ruled_rows(box, is_ink);
    bool is_in_glyph = false;
    for (int x = box.left; x < box.right; ++x) {
      Box column;
      Box{x, box.top, x + 1, box.bottom}.each([&](int, int y) {
        if (is_ink(x, y) && !ruled.contains(y)) {
          ++count;
          add(colour, picture.at(x, y));
          column.include({x, y, x + 1, y + 1});
        }
      });
      if (!std::exchange(is_in_glyph, column.area() > 0) && is_in_glyph) {
        glyphs.emplace_back();
      }
      if (is_in_glyph) {
        glyphs.back().include(column);
      }
    }
  }

  /// Digits are all of one height, and so are their strokes' ends; the letters of words are not.
  bool looks_like_words() const {
    Box line;
    std::ranges::for_each(glyphs, [&](const Box& glyph) { line.include(glyph); });
    return std::ranges::any_of(glyphs, [&](const Box& glyph) {
      const bool is_punctuation = 3 * glyph.width() <= line.height();
      const bool is_long_run = glyph.width() > 4 * line.height();
      return is_long_run ||
             (!is_punctuation && line.height() - glyph.height() > 1 + (line.height() / 12));
    });
  }

  int count = 0;
  Sums colour{};
  std::vector<Box> glyphs;
};

} // namespace

std::vector<Box> cells_of(const Picture& picture) {
  std::vector<Box> cells;
  for (int y = 0; y < picture.height; y += cell_side) {
    for (int x = 0; x < picture.width; x += cell_side) {
      cells.push_back(
          {x, y, std::min(x + cell_side, picture.width), std::min(y + cell_side, picture.height)});
    }
  }
  return cells;
}

Changes::Changes(const Picture& first, const Picture& second)
    : first_(first), second_(second), noise_(first.is_lossy || second.is_lossy ? 40 : 12) {
  std::size_t count = 0;
  for (const Box& cell : cells_of(first)) {
    changed_.push_back(change_in(cell, count));
  }
  share_ = static_cast<double>(count) / static_cast<double>(first.pixels.size());
}

Box Changes::change_in(const Box& cell, std::size_t& count) const {
  bool is_equal = true;
  for (int y = cell.top; y < cell.bottom && is_equal; ++y) {
    is_equal = std::memcmp(&first_.at(cell.left, y), &second_.at(cell.left, y),
                           cell.width() * sizeof(Picture::Colour)) == 0;
  }
  if (is_equal) {
    return {};
  }
  Box changed;
  int pixels = 0;
  Sums one{};
  Sums other{};
  cell.each([&](int x, int y) {
    add(one, first_.at(x, y));
    add(other, second_.at(x, y));
    if (std::abs(first_.brightness(x, y) - second_.brightness(x, y)) > noise_) {
      ++pixels;
      changed.include({x, y, x + 1, y + 1});
    }
  });
  // JPEG smears colours, so these are compared only by a cell's mean.
  if (pixels == 0 && 2 * distance(one, cell.area(), other, cell.area()) > noise_) {
    count += cell.area();
    return cell;
  }
  count += pixels;
  return changed;
}

std::vector<Box> Changes::regions() const {
  const int columns = (first_.width + cell_side - 1) / cell_side;
  const int rows = static_cast<int>(changed_.size()) / columns;
  std::vector<Box> left = changed_;
  std::vector<Box> regions;
  for (int start = 0; start < columns * rows; ++start) {
    Box region = std::exchange(left[start], {});
    std::vector<int> open(region.area() > 0 ? 1 : 0, start);
    while (!open.empty()) {
      const int x = open.back() % columns;
      const int y = open.back() / columns;
      open.pop_back();
      Box{std::max(x - 2, 0), std::max(y - 1, 0), std::min(x + 3, columns), std::min(y + 2, rows)}
          .each([&](int column, int row) {
            if (Box& near = left[(row * columns) + column]; near.area() > 0) {
              region.include(std::exchange(near, {}));
              open.push_back((row * columns) + column);
            }
          });
    }
    if (region.area() > 0) {
      regions.push_back(region);
    }
  }
  return regions;
}

bool Changes::is_noise(const Box& region) const {
  constexpr int largest_artefact = 4;
  return (first_.is_lossy || second_.is_lossy) && region.area() <= largest_artefact;
}

Box Changes::word_around(const Box& region) const {
  constexpr int margin = 3;
  const int widest_gap = std::max(4, 2 * region.height() / 3);
  const int longest = 12 * region.height();
  const int background =
      background_of(first_, {std::max(region.left - margin, 0), std::max(region.top - margin, 0),
                             std::min(region.right + margin, first_.width),
                             std::min(region.bottom + margin, first_.height)});
  const auto has_ink = [&](int x) {
    bool found = false;
    Box{x, region.top, x + 1, region.bottom}.each([&](int, int y) {
      found = found || std::abs(first_.brightness(x, y) - background) > 2 * noise_;
    });
    return found;
  };
  const auto last_ink = [&](int from, int step) {
    int last = from;
    for (int x = from + step; x >= 0 && x < first_.width && std::abs(x - last) <= widest_gap &&
                              std::abs(x - from) < longest;
         x += step) {
      last = has_ink(x) ? x : last;
    }
    return last;
  };
  return {std::max(last_ink(region.left, -1) - widest_gap, 0), std::max(region.top - margin, 0),
          last_ink(region.right - 1, 1) + 1 + widest_gap, region.bottom + margin};
}

Answer Changes::weigh(const Box& region) const {
  constexpr int speck = 16;
  constexpr int tallest_line = 64;
  constexpr int most_colour_distance = 60;
  if (region.area() <= speck || (region.width() <= 2 && region.height() <= tallest_line)) {
    return Answer::same;
  }
  // With room for the rest of a glyph of which only a stroke has changed.
  const int margin = 3;
  const Box box{std::max(region.left - margin, 0), std::max(region.top - margin, 0),
                std::min(region.right + margin, first_.width),
                std::min(region.bottom + margin, first_.height)};
  const Ink one(first_, box, noise_);
  const Ink other(second_, box, noise_);
  if (5 * std::min(one.count, other.count) <= std::max(one.count, other.count)) {
    return Answer::different;
  }
  const bool is_like_a_clock =
      region.height() <= tallest_line && region.width() <= 8 * region.height() &&
      distance(one.colour, one.count, other.colour, other.count) <= most_colour_distance &&
      !one.looks_like_words() && !other.looks_like_words();
  return is_like_a_clock ? Answer::same : Answer::unsure;
}

} // namespace assay::trace
