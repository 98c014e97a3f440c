#include "workspace/scratch_folder.h"

#include "project/toolbox.h"

#include <fmt/format.h>
#include <unistd.h>

namespace assay {

ScratchFolder::ScratchFolder(const Project& project, std::string_view purpose)
    : path_(fs::absolute(project.make_state_folder()) / fmt::format("{}-{}", purpose, getpid())) {
  fs::create_directories(path_);
  helper_ = Toolbox(path_ / "tools").helper();
}

ScratchFolder::~ScratchFolder() {
  try {
    remove_tree(path_);
  } catch (const std::exception&) {
    return; // It only takes up room.
  }
}

} // namespace assay
