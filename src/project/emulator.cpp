#include "project/emulator.h"

#include "project/config.h"
#include "support/regex.h"
#include "support/text.h"
#include "support/user_files.h"

#include <algorithm>

namespace assay {
namespace {

std::string text_of_build_file(const fs::path& path) {
  if (path.filename() == config_file_name) { // Unlike the others, it may be in UTF-16.
    return text_for_editing(path);
  }
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) ? try_read_file(path).value_or("") : "";
}

bool starts_emulator(const std::string& text) {
  return contains(text, "qemu-system-arm");
}

} // namespace

bool runs_bare_metal_tests(const fs::path& root) {
  // A toolchain file, a cross file or a script. What stands before it may be a variable.
  static const Regex file_name =
      search_for(R"([\w.][\w./-]*(?:\.(?:cmake|ini|txt|build|cross|mk|sh|py)|Makefile)\b)");
  const auto names_it = [&](const char* name) {
    const std::string text = text_of_build_file(root / name);
    return starts_emulator(text) ||
           std::ranges::any_of(file_name.find_all(text), [&](const std::string& named) {
             return starts_emulator(text_of_build_file(root / named));
           });
  };
  return std::ranges::any_of(std::initializer_list<const char*>{config_file_name, "CMakeLists.txt",
                                                                "CMakePresets.json", "meson.build",
                                                                "Makefile", "makefile"},
                             names_it);
}

} // namespace assay
