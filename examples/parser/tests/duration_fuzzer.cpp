#include "duration.h"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  parse_duration(std::string(data, data + size));
  return 0;
}
