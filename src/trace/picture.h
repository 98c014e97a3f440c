#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace assay::trace {

struct Picture {
  using Colour = std::array<std::uint8_t, 3>;

  int width = 0;
  int height = 0;
  bool is_lossy = false;
  std::vector<Colour> pixels;

  const Colour& at(int x, int y) const { return pixels[(static_cast<std::size_t>(y) * width) + x]; }
  /// From 0 to 255, with the weights that JPEG has.
  int brightness(int x, int y) const {
    const Colour& colour = at(x, y);
    return ((77 * colour[0]) + (150 * colour[1]) + (29 * colour[2])) >> 8;
  }
};

/// "image/png", "image/jpeg", or empty.
std::string media_type_of(std::string_view bytes);

/// Throws, naming `name`, unless these are a whole PNG or JPEG of at most 64 million pixels.
Picture decode_picture(std::string_view bytes, const std::string& name);
/// Throws unless the first bytes are those of a PNG or a JPEG.
void check_picture(std::string_view bytes, const std::string& name);

} // namespace assay::trace
