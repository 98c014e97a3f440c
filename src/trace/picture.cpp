#include "trace/picture.h"

#include "support/error.h"

#include <png.h>
#include <turbojpeg.h>

#include <memory>

namespace assay::trace {
namespace {

/// White, which is what shows through a transparent picture.
Picture blank(std::uint64_t width, std::uint64_t height, const std::string& name) {
  constexpr std::uint64_t most_pixels = 64'000'000;
  if (width * height > most_pixels || width * height == 0) {
    throw bad_input("{} has {} by {} pixels, and the limit is 64 million in all.", name, width,
                    height);
  }
  return {.width = static_cast<int>(width),
          .height = static_cast<int>(height),
          .pixels = std::vector(width * height, Picture::Colour{255, 255, 255})};
}

Picture decode_png(std::string_view bytes, const std::string& name) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&image, png_image_free);
  if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) != 0) {
    Picture picture = blank(image.width, image.height, name);
    image.format = PNG_FORMAT_RGB;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    if (png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) != 0) {
      return picture;
    }
  }
  throw bad_input("{} is cut short or damaged: {}.", name, static_cast<const char*>(image.message));
}

Picture decode_jpeg(std::string_view bytes, const std::string& name) {
  const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  int width = 0;
  int height = 0;
  int ignored = 0;
  if (tjDecompressHeader3(decoder.get(), data, bytes.size(), &width, &height, &ignored, &ignored) ==
      0) {
    Picture picture = blank(width, height, name);
    picture.is_lossy = true;
    if (tjDecompress2(decoder.get(), data, bytes.size(),
                      reinterpret_cast<unsigned char*>(picture.pixels.data()), width, 0, height,
                      TJPF_RGB, TJFLAG_LIMITSCANS) == 0) {
      return picture;
    }
  }
  throw bad_input("{} is cut short or damaged: {}.", name, tjGetErrorStr2(decoder.get()));
}

} // namespace

std::string media_type_of(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) {
    return "image/png";
  }
  return bytes.starts_with("\xFF\xD8\xFF") ? "image/jpeg" : "";
}

void check_picture(std::string_view bytes, const std::string& name) {
  if (media_type_of(bytes).empty()) {
    throw bad_input("{} is neither a PNG nor a JPEG.", name);
  }
}

Picture decode_picture(std::string_view bytes, const std::string& name) {
  check_picture(bytes, name);
  return media_type_of(bytes) == "image/png" ? decode_png(bytes, name) : decode_jpeg(bytes, name);
}

} // namespace assay::trace
