#include "tests/e2e/examples.h"

namespace assay {
namespace {

/// A file that is right already keeps its time, so that it is not built again.
void restore(const fs::path& copy, const fs::path& original) {
  fs::create_directories(copy);
  for (const auto& entry : fs::directory_iterator(copy)) {
    const fs::path name = entry.path().filename();
    if (name != ".assay" && name != "build" && !fs::exists(original / name)) {
      remove_tree(entry.path());
    }
  }
  for (const auto& entry : fs::directory_iterator(original)) {
    const fs::path name = entry.path().filename();
    if (!entry.is_directory()) {
      update_file(copy / name, read_file(entry.path()));
    } else if (name != ".assay" && name != "build") {
      restore(copy / name, entry.path());
    }
  }
}

} // namespace

const Scratch& example(const std::string& name) {
  static std::map<std::string, Scratch> copies;
  Scratch& scratch = copies[name];
  restore(scratch.root(), fs::path(ASSAY_SOURCE_DIR "/examples") / name);
  scratch.write("build/.gitignore", "*");
  scratch.link_quickly();
  scratch.environment["CMAKE_GENERATOR"] = "Ninja";
  for (const char* role : {"GIT_AUTHOR_", "GIT_COMMITTER_"}) {
    scratch.environment[role + std::string("NAME")] = "test";
    scratch.environment[role + std::string("EMAIL")] = "test";
  }
  return scratch;
}

} // namespace assay
