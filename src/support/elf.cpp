#include "support/elf.h"

#include <fstream>

namespace assay {

bool is_elf_file(const fs::path& path) {
  std::string magic(4, '\0');
  std::ifstream(path, std::ios::binary).read(magic.data(), 4);
  return magic == "\177ELF";
}

} // namespace assay
