// Measures of a whole picture cannot tell a ticking clock from a missing button: both move them by
// next to nothing. So these only settle what is plainly different, and then each region that has
// changed is looked at by itself.
#include "trace/similarity.h"

#include "support/text.h"
#include "trace/regions.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <numbers>
#include <set>

namespace assay::trace {
namespace {

/// The signs, about their median, of the lowest 8 × 8 frequencies of a 32 × 32 thumbnail.
std::bitset<64> perceptual_hash(const Picture& picture) {
  constexpr int side = 32;
  constexpr int kept = 8;
  const auto wave = [](int frequency, int place) {
    return std::cos(std::numbers::pi * frequency * (place + 0.5) / side);
  };
  std::array<double, 64> strengths{};
  for (int cell = 0; cell < side * side; ++cell) {
    const int column = cell % side;
    const int row = cell / side;
    const int left = column * picture.width / side;
    const int top = row * picture.height / side;
    const Box box{left, top, std::max(left + 1, (column + 1) * picture.width / side),
                  std::max(top + 1, (row + 1) * picture.height / side)};
    double sum = 0;
    box.each([&](int x, int y) { sum += picture.brightness(x, y); });
    for (int index = 0; index < kept * kept; ++index) {
      strengths[index] += sum / box.area() * wave(index % kept, column) * wave(index / kept, row);
    }
  }
  std::array<double, 64> sorted = strengths;
  std::ranges::sort(sorted);
  std::bitset<64> hash;
  for (std::size_t index = 0; index < strengths.size(); ++index) {
    hash[index] = strengths[index] > sorted[sorted.size() / 2];
  }
  return hash;
}

/// The mean of SSIM (Wang, Bovik, Sheikh and Simoncelli, 2004) over windows of 8 × 8.
double structural_similarity(const Picture& first, const Picture& second) {
  constexpr double c1 = 2.55 * 2.55;
  constexpr double c2 = 7.65 * 7.65;
  const std::vector<Box> windows = cells_of(first);
  double total = 0;
  for (const Box& window : windows) {
    double a = 0;
    double b = 0;
    double squares = 0;
    double products = 0;
    window.each([&](int x, int y) {
      const double one = first.brightness(x, y);
      const double other = second.brightness(x, y);
      a += one;
      b += other;
      squares += (one * one) + (other * other);
      products += one * other;
    });
    a /= window.area();
    b /= window.area();
    const double covariance = (products / window.area()) - (a * b);
    const double variances = (squares / window.area()) - (a * a) - (b * b);
    total += ((2 * a * b) + c1) * ((2 * covariance) + c2) /
             (((a * a) + (b * b) + c1) * (variances + c2));
  }
  return total / static_cast<double>(windows.size());
}

bool are_far_apart(const Picture& first, const Picture& second) {
  constexpr std::size_t most_bits = 16;
  return (perceptual_hash(first) ^ perceptual_hash(second)).count() > most_bits;
}

std::set<std::string> words_of(std::string_view text) {
  std::string spaced = to_lower(text);
  std::ranges::replace_if(
      spaced, [](char letter) { return contains("\n\",:{}[].", {&letter, 1}); }, ' ');
  std::set<std::string> words;
  for (const std::string_view word : split(spaced, ' ')) {
    words.emplace(word);
  }
  words.erase("");
  return words;
}

bool is_all(const Picture& picture, const Picture::Colour& colour) {
  return std::ranges::all_of(picture.pixels, [&](const auto& pixel) { return pixel == colour; });
}

} // namespace

const std::vector<std::string>& answer_names() {
  static const std::vector<std::string> names{"same", "unsure", "different"};
  return names;
}

Similarity compare(const Picture& first, const Picture& second, const std::vector<Box>& varying) {
  constexpr double most_changed_if_unsure = 0.1;
  constexpr double most_changed_if_same = 0.02;
  constexpr double least_similarity = 0.85;
  if (first.width != second.width || first.height != second.height) {
    // A browser's first, blank frame may come before its window has its size.
    if (is_all(first, first.at(0, 0)) && is_all(second, first.at(0, 0))) {
      return {Answer::same, 0};
    }
    return {are_far_apart(first, second) ? Answer::different : Answer::unsure};
  }
  const Changes changes(first, second);
  if (changes.share() > most_changed_if_unsure) {
    return {};
  }
  Answer answer = changes.share() > most_changed_if_same ? Answer::unsure : Answer::same;
  for (const Box& region : changes.regions()) {
    const bool may_vary =
        changes.is_noise(region) ||
        std::ranges::any_of(varying, [&](const Box& box) { return box.contains(region); });
    answer = std::max({answer, changes.weigh(region), may_vary ? Answer::same : Answer::unsure});
  }
  if (answer == Answer::unsure &&
      (structural_similarity(first, second) < least_similarity || are_far_apart(first, second))) {
    answer = Answer::different;
  }
  return {answer, changes.share()};
}

Similarity compare(std::string_view first, std::string_view second) {
  constexpr double least_shared = 0.6;
  const std::set<std::string> one = words_of(first);
  const std::set<std::string> other = words_of(second);
  const auto shared = static_cast<double>(
      std::ranges::count_if(one, [&](const std::string& word) { return other.contains(word); }));
  const double share =
      shared / static_cast<double>(std::max({one.size(), other.size(), std::size_t{1}}));
  return {share >= least_shared ? Answer::unsure : Answer::different, 1 - share};
}

} // namespace assay::trace
